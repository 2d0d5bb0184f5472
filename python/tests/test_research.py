"""Censuses and sweeps, here and on the standard library's executors."""

import io
import json
import math
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pandas
import pytest

import gliderlab

RUNS = {
    "census": lambda **more: gliderlab.census(600, "check_", **more),
    "sweep": lambda **more: gliderlab.sweep(["Life", "B36/S23", "/2/3"], 30, [0.2, 0.5], [0, 40], 100, **more),
}


class Recording(ThreadPoolExecutor):
    """Counts the shards, and can break down after some of them."""

    def __init__(self, lasts=None):
        super().__init__(2)
        self.futures = []
        self.most_in_flight = 0
        self.lasts = lasts

    def submit(self, *arguments):
        if len(self.futures) == self.lasts:
            raise ConnectionError
        self.futures.append(super().submit(*arguments))
        self.most_in_flight = max(self.most_in_flight, sum(not future.done() for future in self.futures))
        return self.futures[-1]


def test_a_census_gives_the_published_counts():
    counts = gliderlab.census(1000, root="check_")
    assert list(counts.items())[:3] == [("xs4_33", 6637), ("xp2_7", 6255), ("xs6_696", 3652)]
    assert (counts.soups, counts.rule, counts.first_soup("xs4_33")) == (1000, "B3/S23", "check_0")
    assert counts.to_pandas().iloc[0].tolist() == ["xs4_33", "block", 6637, "check_0"]


def test_results_are_those_of_the_command_line(program, tmp_path):
    (tmp_path / "census.json").write_text(program("census", "--soups", "50", "--json"))
    assert gliderlab.Census.load(tmp_path / "census.json") == gliderlab.census(50)
    printed = program("sweep", "--rules", "life", "seeds")
    table = gliderlab.sweep(["life", "seeds"])
    table.save(tmp_path / "sweep.csv")
    assert (tmp_path / "sweep.csv").read_text() == printed
    pandas.testing.assert_frame_equal(table.to_pandas(), pandas.read_csv(io.StringIO(printed)))
    assert table.to_pandas().to_dict("records") == table[:] and table[-1]["rule"] == "B2/S"
    assert b"<svg" in table.plot().data


@pytest.mark.parametrize("name", RUNS)
def test_processes_give_the_local_result(name):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        result = RUNS[name](executor=executor, shard_size=77)
    assert result == RUNS[name]() == pickle.loads(pickle.dumps(result))


@pytest.mark.parametrize("name", RUNS)
def test_a_broken_run_resumes_from_its_checkpoint(name, tmp_path, monkeypatch):
    # On a busy machine a slow shard would become several tasks.
    monkeypatch.setattr(gliderlab._shards, "TASK_SECONDS", math.inf)
    options = {"checkpoint": tmp_path / "work.json", "shard_size": 50, "in_flight": 3}
    with Recording(lasts=8) as broken, pytest.raises(ConnectionError):
        RUNS[name](executor=broken, **options)
    with Recording() as executor:
        result = RUNS[name](executor=executor, **options)
    assert result == RUNS[name]() == type(result).load(options["checkpoint"])
    assert len(executor.futures) <= 12 - 6 and max(broken.most_in_flight, executor.most_in_flight) <= 3


def test_a_local_run_is_saved_as_it_goes(tmp_path):
    path = tmp_path / "census.json"

    def stop_once_saved(done, total):
        if json.loads(path.read_text())["soups"] > 0:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        gliderlab.census(10**9, checkpoint=path, progress=stop_once_saved)
    assert gliderlab.Census.load(path)["xs4_33"] > 0


def test_another_runs_checkpoint_is_refused_and_kept(tmp_path):
    path = tmp_path / "census.json"
    first = gliderlab.census(10, "a_", checkpoint=path)
    with pytest.raises(ValueError, match="cannot resume from .* root"):
        gliderlab.census(10, "b_", checkpoint=path)
    assert gliderlab.Census.load(path) == first


def test_an_error_in_a_shard_reaches_the_caller():
    with ThreadPoolExecutor(1) as executor, pytest.raises(gliderlab.LimitError):
        gliderlab.sweep("life", 100_000, memory="1M", executor=executor)


def test_a_checkpoint_serves_one_run_at_a_time(tmp_path):
    path = tmp_path / "census.json"
    with pytest.raises(OSError, match="another run is using"):
        gliderlab.census(10**9, checkpoint=path, progress=lambda *_: gliderlab.census(10**9, checkpoint=path))
    assert list(tmp_path.iterdir()) == [path]
    with pytest.raises(ZeroDivisionError):
        gliderlab.census(10**9, checkpoint=path, progress=lambda *_: 1 / 0)


def test_tasks_that_run_out_of_time_still_add_up(monkeypatch):
    monkeypatch.setattr(gliderlab._shards, "TASK_SECONDS", 0)
    with Recording() as executor:
        result = gliderlab.census(8000, executor=executor, shard_size=8000)
    assert len(executor.futures) > 1 and result == gliderlab.census(8000)


def test_workers_are_free_soon_after_a_run_is_given_up(monkeypatch):
    monkeypatch.setattr(gliderlab._shards, "TASK_SECONDS", 0.1)
    # Leaving the block waits for the tasks that have begun, and their shards would take weeks.
    with ThreadPoolExecutor(2) as executor, pytest.raises(ZeroDivisionError):
        gliderlab.census(10**13, executor=executor, shard_size=10**11, progress=lambda *_: 1 / 0)


def test_a_name_that_means_another_rule_elsewhere_gets_a_note():
    for call in (
        lambda: gliderlab.census(1, rule="Majority"),
        lambda: gliderlab.sweep("Majority", runs=1),
        lambda: gliderlab.step([[1]], rule="Majority"),
    ):
        with pytest.warns(gliderlab.NoteWarning, match="LifeViewer"):
            call()
