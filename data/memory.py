"""Limits on a process's memory, for work whose size is set by a file or by another system.

A limit is on the whole process, so the bot's own never sets one. Only Linux enforces it.
"""

import os
import resource
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

MB = 1_000_000
MOST = 4000 * MB
FOR_ANY_FILE = 200 * MB
FOR_EACH_BYTE = 1000  # A tightly packed workbook of leave needs 750, and a long Word file 450.
FOR_EACH_PERSON = 5000


def for_importing(path: Path, *, people: int) -> int:
    """In proportion to the file or folder: a small file that needs a great deal is no export."""
    size = sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())
    return min(FOR_ANY_FILE + FOR_EACH_BYTE * size + FOR_EACH_PERSON * people, MOST)


@contextmanager
def limited(more: int) -> Iterator[None]:
    """Taking that many more bytes raises MemoryError, except in Rust's code, which aborts."""
    if sys.platform != "linux":
        yield
        return
    os.environ["RUST_BACKTRACE"] = "0"  # Printing one with no memory left deadlocks.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # openpyxl loads numpy, which takes 40 MB for each.
    most = _in_use() + more
    try:
        # The core of an abort would put people's data on the disk.
        with _lowered(resource.RLIMIT_CORE, to=0), _lowered(resource.RLIMIT_DATA, to=most):
            yield
    except BaseException as error:
        if _in_use() > most - more // 10:  # Libraries report it in all sorts of ways.
            raise MemoryError from error
        raise


def rehearse(work: Callable[[], object]) -> None:
    """Raise MemoryError if a copy of this process runs out in it. Other errors are ignored."""
    copy = os.fork()
    if copy == 0:
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            work()
        except MemoryError:
            os.abort()
        finally:
            os._exit(0)
    if os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1]) == -signal.SIGABRT:
        raise MemoryError


@contextmanager
def _lowered(kind: int, *, to: int) -> Iterator[None]:
    soft, hard = before = resource.getrlimit(kind)
    resource.setrlimit(kind, (to if soft == resource.RLIM_INFINITY else min(to, soft), hard))
    try:
        yield
    finally:
        resource.setrlimit(kind, before)


def _in_use() -> int:
    pages = Path("/proc/self/statm").read_bytes().split()[5]  # Those that RLIMIT_DATA counts.
    return int(pages) * resource.getpagesize()
