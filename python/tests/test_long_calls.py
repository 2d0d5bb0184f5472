"""Long calls release the GIL, report progress and stop on Ctrl-C."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

import gliderlab

# Each would run for hours.
ENDLESS = {
    "step": lambda **more: gliderlab.step(chaos().to_numpy(), 10**12, "B35/S236", "wrap", **more),
    "advance": lambda **more: chaos().advance(10**12, **more),
    "census": lambda **more: gliderlab.census(10**12, **more),
    "sweep": lambda **more: gliderlab.sweep("B35/S236", generations=10**12, **more),
    "animate": lambda **more: chaos().animate(2, 10**12, **more),
    "identify": lambda **more: chaos().identify(10**8, **more),
}


def chaos():
    return gliderlab.soup(512, rule="B35/S236", edges="wrap")


@contextlib.contextmanager
def stopped_by_ctrl_c():
    # In a background job Ctrl-C is ignored.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGINT, earlier)


def interrupt(call):
    # The timer's thread can only run if the call lets go of the GIL.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    with stopped_by_ctrl_c():
        try:
            timer.start()
            call()
        finally:
            timer.cancel()


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_from_another_thread_stops_the_call(name):
    interrupt(ENDLESS[name])


def test_a_stack_that_is_stopped_in_place_says_where():
    def stop_in_a_later_board(done, total):
        if done > generations:
            raise KeyboardInterrupt

    generations = 2000
    before = numpy.stack([chaos().to_numpy()] * 200)
    boards = before.copy()
    with pytest.raises(KeyboardInterrupt, match=r"only the first \d+ boards were stepped") as caught:
        gliderlab.step(boards, generations, "B35/S236", "wrap", out=boards, progress=stop_in_a_later_board)
    stepped = int(str(caught.value).split()[3])
    assert (boards[:stepped] == gliderlab.step(before[0], generations, "B35/S236", "wrap")).all()
    assert (boards[stepped:] == before[stepped:]).all()


def test_a_pickle_that_outgrows_the_budget_is_refused():
    script = """
import pickle, resource
import gliderlab
with open("/proc/self/statm") as sizes:
    in_use = int(sizes.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 400 * 2**20,) * 2)
pickle.dumps(gliderlab.soup(20_000, edges="wrap"))
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert ran.returncode == 1 and "LimitError: this is too large for the memory budget" in ran.stderr


def test_ctrl_c_stops_a_save_and_keeps_the_old_file(tmp_path):
    path = tmp_path / "far.csv.gz"
    path.write_text("old")
    far_apart = gliderlab.load("block").with_cell(20_000, 10_000)
    interrupt(lambda: far_apart.save(path))
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_ctrl_c_stops_a_load_before_the_end(tmp_path):
    def feed():
        with open(path, "wb", buffering=0) as pipe:
            # The pipe opens only once the load has begun.
            signal.raise_signal(signal.SIGINT)
            for _ in range(12_000):
                pipe.write(b"bo$" * 2**12)
                time.sleep(0.005)

    path = tmp_path / "slow.rle"
    os.mkfifo(path)
    with ThreadPoolExecutor(1) as executor:
        with stopped_by_ctrl_c():
            feeding = executor.submit(feed)
            gliderlab.load(path)
        assert isinstance(feeding.exception(), BrokenPipeError)


@pytest.mark.parametrize("name", ["step", "advance", "census"])
def test_progress_grows_and_may_stop_the_call(name):
    seen = []

    def report(done, total):
        assert total == 10**12
        seen.append(done)
        if done > seen[0]:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        ENDLESS[name](progress=report)


def test_progress_can_be_printed(capsys):
    gliderlab.load("glider").advance(1000, progress=True)
    assert capsys.readouterr().err.endswith("100%  1,000 of 1,000 generations\n")
