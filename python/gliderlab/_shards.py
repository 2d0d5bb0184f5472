"""Running a census or a sweep, here or as shards on an executor, with a checkpoint."""

from __future__ import annotations

import itertools
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, suppress
from typing import TypeAlias

from ._calls import Budget, Path, Progress, Reporter, at_least_one
from ._core import Work

# Unless told otherwise, work is cut into about this many shards, and as many may be in flight.
SHARDS = 256
# No executor can stop a task that has begun. So a task hands in what it has after this long, and the rest is a new one.
TASK_SECONDS = 2.0

Shard: TypeAlias = tuple[int, int]


@contextmanager
def _checkpointed(work: Work, path: Path | None) -> Iterator[None]:
    """Locks the file, resumes from it if it exists, and saves the work there however the block ends."""
    if path is None:
        yield
        return
    work.set_checkpoint(path)
    try:
        if os.path.exists(path):
            saved = Work.load(work.is_census(), path)
            try:
                work.merge(saved)
            except ValueError as error:
                raise ValueError(f"cannot resume from {os.fspath(path)}: {error}") from None
            # It may be large, and would otherwise live as long as the run.
            del saved
        # A path that cannot be written should fail now, not after hours of work.
        work.save(path)
        try:
            yield
        finally:
            work.save(path)
    finally:
        work.set_checkpoint(None)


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
    unit = "soups" if work.is_census() else "boards"
    with _checkpointed(work, checkpoint), Reporter(progress, total, unit) as reporter:
        if executor is None:
            work.run((0, total), limits, reporter.report)
            return

        def submit(shard: Shard) -> Future[str]:
            # The executor supplies the parallelism.
            return executor.submit(run_shard, work.is_census(), blank, shard, (limits[0] or 1, limits[1]))

        def merge(shard: Shard, result: str) -> list[Shard]:
            part = Work.from_json(work.is_census(), result)
            work.merge(part)
            reporter.report(work.status()[0])
            gaps = ((max(start, shard[0]), min(end, shard[1])) for start, end in part.missing())
            return [(start, end) for start, end in gaps if start < end]

        shards = (
            (at, min(at + shard_size, end)) for start, end in work.missing() for at in range(start, end, shard_size)
        )
        _gather(shards, in_flight, submit, merge)


class _TimeIsUp(Exception):
    pass


def run_shard(is_census: bool, blank: str, shard: Shard, limits: Budget) -> str:
    """Runs on a worker, and does all or some of the shard. It changes nothing, so a lost task can be run again."""
    work = Work.from_json(is_census, blank)
    deadline = time.monotonic() + TASK_SECONDS
    done_in_time = 0

    def stop_when_due(done: int) -> None:
        nonlocal done_in_time
        if time.monotonic() < deadline:
            done_in_time = done
        elif done > done_in_time:
            # A batch has just ended, so next to nothing is thrown away.
            raise _TimeIsUp

    with suppress(_TimeIsUp):
        work.run(shard, limits, stop_when_due)
    return work.to_json()


def _gather(
    shards: Iterator[Shard],
    in_flight: int,
    submit: Callable[[Shard], Future[str]],
    merge: Callable[[Shard, str], list[Shard]],
) -> None:
    """`merge` takes a task's result, and returns the parts of its shard that are left."""
    pending: dict[Future[str], Shard] = {}
    try:
        while True:
            for shard in itertools.islice(shards, max(0, in_flight - len(pending))):
                pending[submit(shard)] = shard
            if not pending:
                return
            # Without a timeout, Ctrl-C cannot break this wait on Windows.
            finished, _ = wait(pending, timeout=0.5, return_when=FIRST_COMPLETED)
            # Results come before failures, so that the checkpoint gets them.
            for future in sorted(finished, key=lambda future: future.cancelled() or future.exception() is not None):
                for rest in merge(pending.pop(future), future.result()):
                    pending[submit(rest)] = rest
    finally:
        for future in pending:
            future.cancel()
