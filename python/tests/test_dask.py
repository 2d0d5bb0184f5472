"""A real Dask scheduler with two worker processes, on loopback."""

import os
import subprocess
import sys

import dask.array
import numpy as np
import pytest
from distributed import Client, LocalCluster, futures_of, wait

import gliderlab

BOARD = gliderlab.soup(410, 300, seed=1, edges="dead").to_numpy()


class Cluster:
    """Its workers have no nanny, so one that is killed stays dead."""

    def __init__(self, client, folder):
        self.client = client
        command = [sys.executable, "-m", "distributed.cli.dask_worker", client.scheduler.address, "--host", "127.0.0.1"]
        options = ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--local-directory", str(folder)]
        self.workers = [subprocess.Popen(command + options, stderr=subprocess.DEVNULL) for _ in range(2)]

    def kill(self, pid):
        (worker,) = (worker for worker in self.workers if worker.pid == pid)
        worker.kill()
        worker.wait()

    def alive(self):
        return sum(worker.poll() is None for worker in self.workers)


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    # By default the survivor would keep trying to reach a dead worker for half a minute at a time.
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "5s")
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as scheduler,
        Client(scheduler) as client,
    ):
        cluster = Cluster(client, tmp_path)
        try:
            client.wait_for_workers(2, timeout=120)
            yield cluster
        finally:
            for worker in cluster.workers:
                worker.kill()
                worker.wait()


@pytest.mark.parametrize(
    "run",
    [
        lambda **more: gliderlab.census(4000, "check_", **more),
        lambda **more: gliderlab.sweep("B3/S23..B36/S238", density=[0.3, 0.5], runs=500, **more),
    ],
    ids=["census", "sweep"],
)
def test_shards_give_the_local_result_even_if_a_worker_dies(cluster, run):
    def kill_half_way(done, total):
        if total // 2 <= done < total:
            cluster.kill(cluster.workers[0].pid)

    local = run()
    executor = cluster.client.get_executor()
    assert run(executor=executor, shard_size=300) == local
    assert run(executor=executor, shard_size=100, in_flight=6, progress=kill_half_way) == local
    assert cluster.alive() == 1


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_a_chunked_board_gives_the_local_result_even_if_a_worker_dies(cluster, edges):
    chunked = dask.array.from_array(BOARD, (160, 256))
    local = gliderlab.step(BOARD, 30, edges=edges)
    assert (gliderlab.step(chunked, 30, edges=edges).compute() == local).all()

    half_way = gliderlab.step(chunked, 15, edges=edges).persist()
    wait(half_way)
    (holder, *_), *_ = cluster.client.who_has(futures_of(half_way)).values()
    victim = cluster.client.run(os.getpid)[holder]
    result = cluster.client.compute(gliderlab.step(half_way, 15, edges=edges))
    cluster.kill(victim)
    assert (result.result(timeout=120) == local).all() and cluster.alive() == 1


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("rule", ["Life", "B014/S2", "B2/S34H", "345/2/4"])
@pytest.mark.parametrize("chunks", [(1, 64, 96), (2, 300, 100), (1, 299, 409), -1])
def test_any_chunks_and_rules(edges, rule, chunks):
    stack = np.stack([BOARD, BOARD[::-1]])
    chunked = dask.array.from_array(stack, chunks)
    stepped = gliderlab.step(chunked, 9, rule, edges)
    assert (stepped.chunks, stepped.dtype) == (chunked.chunks, stack.dtype)
    assert (stepped.compute(scheduler="synchronous") == gliderlab.step(stack, 9, rule, edges)).all()


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("rule", ["Bosco's Rule", "R2,C0,S6-9,B7-8,NM", "R2,C0,S0-3,B0,7-8,NN"])
@pytest.mark.parametrize("chunks", [(70, 80), (97, 50)])
def test_the_halo_is_as_deep_as_a_longer_range_needs(edges, rule, chunks):
    board = BOARD[:100, :100]
    stepped = gliderlab.step(dask.array.from_array(board, chunks), 3, rule, edges)
    assert (stepped.compute(scheduler="synchronous") == gliderlab.step(board, 3, rule, edges)).all()


@pytest.mark.parametrize(
    "options, words", [({"rule": "R1,C0,S2-5,B3,NL"}, "triangles"), ({"noise": 0.1}, "updated at random")]
)
def test_what_depends_on_a_cells_place_is_refused(options, words):
    with pytest.raises(ValueError, match=words):
        gliderlab.step(dask.array.from_array(BOARD, 99), **options)
