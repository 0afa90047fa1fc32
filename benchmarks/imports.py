"""The time and memory that `hrbot import` takes, and how long it keeps other writers waiting.

python -m benchmarks.imports
"""

import json
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from openpyxl import Workbook

from benchmarks import invented
from benchmarks.rig import run
from tests.support.company import TODAY


def measure(home: Path, kind: str, file: Path, rows: int, note: str = "") -> None:
    locked = 0.0
    with (
        ThreadPoolExecutor() as pool,
        closing(sqlite3.connect(home / "hrbot.db", timeout=60)) as db,
    ):
        job = pool.submit(run, home, "import", kind, file, "--as-of", TODAY, "--yes")
        while not job.done():
            started = time.monotonic()
            db.executescript("BEGIN IMMEDIATE; ROLLBACK")
            locked = max(locked, time.monotonic() - started)
            time.sleep(0.02)
    seconds, megabytes = job.result()
    print(
        f"{rows:,} rows of {kind}{note}: {seconds:.1f} "
        f"s, {megabytes:.0f} MB, locked {locked:.2f} s",
        flush=True,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        file, book = Path(scratch, "export.csv"), Workbook(write_only=True)
        for count in (25_000, 50_000, 100_000):
            run(home := Path(scratch, str(count)), "init")
            measure(home, "employees", invented.save(file, invented.employees(count)), count)
        measure(home, "employees", file, count, ", again")
        measure(home, "balances", invented.save(file, invented.balances(count)), count)
        measure(
            home, "leave", invented.save(file, invented.leave(count // 6, TODAY)), count // 6 * 6
        )
        measure(
            home,
            "overtime",
            invented.save(file, invented.overtime(count // 12, TODAY)),
            count // 12 * 12,
        )
        sheet = book.create_sheet()
        for line in invented.employees(count):
            sheet.append(line.split(","))
        book.save(file := file.with_suffix(".xlsx"))
        run(home := Path(scratch, "workbook"), "init")
        measure(home, "employees", file, count, ", as a workbook")
        measure_sparse(Path(scratch))


def measure_sparse(scratch: Path) -> None:
    """Files that are small, but would be huge as a full grid."""
    header, *rows = (line.split(",") for line in invented.employees(5000))
    book = Workbook()
    sheet = book.worksheets[0]
    for row in (header, rows[0]):
        sheet.append(row)
    sheet["Z1048576"] = "x"
    book.save(file := scratch / "stray.xlsx")
    run(home := scratch / "sparse", "init")
    measure(home, "employees", file, 1, ", and a cell at Z1048576")
    entries = [dict(zip(header, row, strict=True)) | {f"key {row[0]}": "x"} for row in rows]
    (file := scratch / "keys.json").write_text(json.dumps(entries), encoding="utf-8")
    measure(home, "employees", file, len(rows), ", as JSON with a key for each")


if __name__ == "__main__":
    main()
