"""Type into the real `hrbot chat`, and save what its terminal shows. Run by `make docs`."""

import io
import os
import pty
import re
import subprocess
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

from tests.support.process import HRBOT, environment

TYPED = [
    "How many days of annual leave do I have left?",
    "/leave 2026-07-03 2026-07-06",
    "1",
    "/as E008",
    "1",
    "/as E002",
    "婚假有幾天？",
]


def transcript() -> str:
    ours, theirs = pty.openpty()
    settings = environment(hrbot_today="2026-06-15", term="xterm", columns=100)
    command = [HRBOT, "chat", "--user", "E009", "--offline"]
    with (
        tempfile.TemporaryDirectory() as empty,
        subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, cwd=empty, env=settings
        ),
    ):
        shown = b""
        for line in [*TYPED, "/quit"]:
            shown += os.read(ours, 4096)
            while not re.search(rb"E\d+> \Z", shown):
                shown += os.read(ours, 4096)
            os.write(ours, f"{line}\n".encode())
    return shown.decode().replace("\r", "").rsplit("\n", 1)[0].rstrip()


if __name__ == "__main__":
    console = Console(record=True, width=104, file=io.StringIO())
    console.print(Text.from_ansi(transcript()))
    picture = console.export_svg(title="hrbot chat --user E009 --offline", unique_id="chat")
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)  # It loads no fonts.
    # rich sizes each run by its characters, which squeezes Chinese to half its width.
    picture = re.sub(r' textLength="[\d.]+"(?=[^>]*>[^<]*[一-鿿])', "", picture)
    Path(__file__).with_name("chat.svg").write_text(picture, encoding="utf-8")
