"""How often handbook search finds the answer, and how fast.

    python -m benchmarks.handbook [--semantic] [SET ...]
    python -m benchmarks.handbook --speed [SET ...]
    python -m benchmarks.handbook --pdf

A SET is a folder with docs/ and questions.jsonl, whose lines have `question`, `evidence` (words
from the passage that answers it) and, optionally, `kind`. With none, every set in
$HRBOT_TEST_DATA/handbooks is used.
"""

import argparse
import json
import os
import resource
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from data.handbook.search import search
from data.handbook.semantic import SemanticIndex
from data.home.folder import Home, create_home
from data.home.records import Clock
from data.imports import handbook
from data.imports.editions import Scope
from data.imports.files.handbook import read_documents
from data.imports.plan import apply
from tests.support.documents import lines, pdf, rule, text


def load(docs: Path, scratch: Path) -> Home:
    home = create_home(Path(tempfile.mkdtemp(dir=scratch)), Clock())
    documents = read_documents(docs, home.company, Scope())
    with home.read() as records:
        plan = handbook.plan(records, documents)
    apply(home, plan, "benchmark", lambda: plan)
    return home


def questions(folder: Path) -> list[dict[str, str]]:
    lines = (folder / "questions.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines if line.strip()]


def accuracy(folder: Path, scratch: Path, semantic_index: SemanticIndex | None) -> None:
    home = load(folder / "docs", scratch)
    if semantic_index:
        semantic_index.catch_up(home)
    hits: dict[str, list[bool]] = defaultdict(list)
    with home.read() as records:
        for entry in questions(folder):
            found = search(records, entry["question"], None, 5, semantic_index)
            evidence = " ".join(entry["evidence"].split())
            hit = any(evidence in " ".join(passage.text.split()) for passage in found)
            hits[entry.get("kind", "unlabelled")].append(hit)
    every = [hit for kind in hits.values() for hit in kind]
    kinds = ", ".join(f"{kind} {sum(each)}/{len(each)}" for kind, each in sorted(hits.items()))
    print(
        f"{folder.name}: hit@5 {sum(every) / len(every):.2f} ({sum(every)}/{len(every)}); {kinds}"
    )


def speed(folder: Path, scratch: Path) -> None:
    """Copy the set until it has 10,000 passages. That is the hard case for common terms."""
    with load(folder / "docs", scratch).read() as records:
        copies = -(-10_000 // records.value("SELECT count(*) FROM passages"))
    for count in (copies // 2, copies):
        docs = Path(tempfile.mkdtemp(dir=scratch))
        for copy in range(count):
            shutil.copytree(folder / "docs", docs / f"copy{copy}")
        started = time.perf_counter()
        home = load(docs, scratch)
        imported = time.perf_counter() - started
        times = []
        with home.read() as records:
            passages = records.value("SELECT count(*) FROM passages")
            search(records, "warm up 暖身", "taipei")
            for entry in questions(folder):
                started = time.perf_counter()
                search(records, entry["question"], "taipei")
                times.append((time.perf_counter() - started) * 1000)
        print(
            f"{folder.name}: {passages} passages imported in {imported:.1f} s; search median "
            f"{statistics.median(times):.1f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.1f} ms"
        )


def pdf_speed(scratch: Path) -> None:
    """Full pages, each with a header, a heading, 3,500 characters of prose and a ruled table."""
    prose = "Colleagues who work part time have the same entitlement, in proportion to their hours."
    rows = [f"Grade {n}|{20 + n}||{n}00" for n in range(6)]
    grid = "".join(rule(45, 693 + 14 * n, 445, 693 + 14 * n) for n in range(7))
    grid += "".join(rule(x, 693, x, 777) for x in range(45, 446, 100))
    for count in (100, 200):
        pages = (
            text("Staff handbook", 50, 40) + lines(f"# Subject {n}", *[prose] * 40, *rows) + grid
            for n in range(count)
        )
        file = scratch / "handbook.pdf"
        file.write_bytes(pdf(*pages))
        started, cpu_before = time.perf_counter(), time.process_time()
        load(file, scratch)
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_before
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000  # Linux counts in kB.
        print(f"A PDF of {count} pages: {seconds:.1f} s ({cpu:.1f} s of CPU), peak {peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sets", nargs="*", type=Path)
    parser.add_argument("--semantic", action="store_true")
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--pdf", action="store_true")
    options = parser.parse_args()
    if options.pdf:
        with tempfile.TemporaryDirectory() as scratch:
            pdf_speed(Path(scratch))
        return
    shared = Path(os.environ.get("HRBOT_TEST_DATA", ""), "handbooks")
    sets = options.sets or sorted(path.parent for path in shared.glob("*/questions.jsonl"))
    if not sets:
        parser.error("name a SET, or set HRBOT_TEST_DATA")
    semantic_index = SemanticIndex() if options.semantic else None
    with tempfile.TemporaryDirectory() as scratch:
        for folder in sets:
            if options.speed:
                speed(folder, Path(scratch))
            else:
                accuracy(folder, Path(scratch), semantic_index)


if __name__ == "__main__":
    main()
