"""Independent NumPy jobs on several cores. NumPy releases the GIL while it loops."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

WORKERS = min(os.cpu_count() or 1, 4)  # past a few, memory is the bottleneck


def in_parallel(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Yield `work(job)` in order, with only a few results waiting at any time."""
    jobs = list(jobs)
    if len(jobs) < 2 or not _has_threads():
        yield from map(work, jobs)
        return
    from concurrent.futures import ThreadPoolExecutor  # small boards start faster without it

    pool = ThreadPoolExecutor(WORKERS)
    try:
        running = []
        for job in jobs:
            running.append(pool.submit(work, job))
            if len(running) > 2 * WORKERS:
                yield running.pop(0).result()
        for future in running:
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)  # on Ctrl-C, wait only for what has begun


def _has_threads() -> bool:
    """Python in a browser has none."""
    try:
        threading.Thread().start()
    except RuntimeError:
        return False
    return True
