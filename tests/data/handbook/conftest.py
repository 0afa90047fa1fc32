import pytest


@pytest.fixture
def load(company, tmp_path):
    """Makes a folder hold exactly these files, and imports it."""

    def load_folder(files, folder="docs", **scope):
        (tmp_path / folder).mkdir(exist_ok=True)
        for old in (tmp_path / folder).iterdir():
            old.unlink()
        for name, content in files.items():
            (tmp_path / folder / name).write_bytes(
                content.encode() if isinstance(content, str) else content
            )
        return company.load_handbook(tmp_path / folder, **scope)

    return load_folder


@pytest.fixture
def read(company, load):
    """Imports one file, and gives each passage's title and text."""

    def read_file(name, content):
        load({name: content})
        return company.sql("SELECT title, text FROM passages ORDER BY id")

    return read_file
