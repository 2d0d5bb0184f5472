"""Long calls release the GIL, report progress and stop on Ctrl-C."""

import signal
import threading

import pytest

import gliderlab

# Each would run for hours.
ENDLESS = {
    "step": lambda **more: gliderlab.step(chaos().to_numpy(), 10**12, "B35/S236", "wrap", **more),
    "advance": lambda **more: chaos().advance(10**12, **more),
    "census": lambda **more: gliderlab.census(10**12, **more),
    "sweep": lambda **more: gliderlab.sweep("B35/S236", generations=10**12, **more),
    "animate": lambda **more: chaos().animate(2, 10**12, **more),
    "identify": lambda: chaos().identify(10**8),
}


def chaos():
    return gliderlab.soup(512, rule="B35/S236", edges="wrap")


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_from_another_thread_stops_the_call(name):
    # The timer's thread can only run if the call lets go of the GIL.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            ENDLESS[name]()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, earlier)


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
