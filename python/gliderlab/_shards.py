"""Running a census or a sweep, here or as shards on an executor, with a checkpoint."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait

from ._calls import Budget, Path, Progress, Reporter, at_least_one
from ._core import Work

# Unless told otherwise, work is cut into about this many shards, and as many may be in flight.
SHARDS = 256


def _use_checkpoint(work: Work, path: Path) -> None:
    """Resumes from the file if it exists, and has the work saved there from now on."""
    if os.path.exists(path):
        saved = Work.load(work.is_census(), path)
        try:
            work.merge(saved)
        except ValueError as error:
            raise ValueError(f"cannot resume from {os.fspath(path)}: {error}") from None
    # A path that cannot be written should fail now, not after hours of work.
    work.save(path)
    work.set_checkpoint(path)


def run(
    work: Work,
    executor: Executor | None,
    checkpoint: Path | None,
    shard_size: int,
    in_flight: int,
    limits: Budget,
    progress: Progress,
) -> None:
    """Does all of `work` that the checkpoint does not hold. Whatever ends the run, finished work is saved."""
    blank = work.to_json()
    total = work.status()[1]
    at_least_one("shard_size", shard_size)
    at_least_one("in_flight", in_flight)
    if checkpoint is not None:
        _use_checkpoint(work, checkpoint)
    with Reporter(progress, total, "soups" if work.is_census() else "boards") as reporter:

        def merge(result: str) -> None:
            work.merge(Work.from_json(work.is_census(), result))
            reporter.report(work.status()[0])

        try:
            if executor is None:
                work.run((0, total), limits, reporter.report)
            else:
                shards = (
                    (at, min(at + shard_size, end))
                    for start, end in work.missing()
                    for at in range(start, end, shard_size)
                )
                # The executor supplies the parallelism.
                each = (limits[0] or 1, limits[1])
                futures = (executor.submit(run_shard, work.is_census(), blank, shard, each) for shard in shards)
                _gather(futures, in_flight, merge)
        finally:
            if checkpoint is not None:
                work.save(checkpoint)


def run_shard(is_census: bool, blank: str, shard: tuple[int, int], limits: Budget) -> str:
    """Runs on a worker. The result depends only on the arguments, so a lost shard can simply be run again."""
    work = Work.from_json(is_census, blank)
    work.run(shard, limits, None)
    return work.to_json()


def _gather(futures: Iterator[Future[str]], in_flight: int, merge: Callable[[str], None]) -> None:
    pending: set[Future[str]] = set()
    try:
        while True:
            pending.update(itertools.islice(futures, in_flight - len(pending)))
            if not pending:
                return
            # Without a timeout, Ctrl-C cannot break this wait on Windows.
            finished, pending = wait(pending, timeout=0.5, return_when=FIRST_COMPLETED)
            for future in sorted(finished, key=lambda future: future.cancelled() or future.exception() is not None):
                merge(future.result())
    finally:
        for future in pending:
            future.cancel()
