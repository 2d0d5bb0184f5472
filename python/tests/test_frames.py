"""Trajectories of arrays and of patterns."""

import itertools

import numpy as np
import pytest

from gliderlab import LimitError, frames, iter_frames, load, soup, step


@pytest.mark.parametrize(
    "dtype, options",
    [
        (np.uint8, {}),
        (bool, {"edges": "wrap", "noise": 0.1, "update_seed": [4, 5], "start": 7}),
        (np.float32, {"rule": "Star Wars", "synchrony": 0.5}),
    ],
)
def test_each_frame_is_a_step_from_the_start(dtype, options):
    stack = np.array([soup(70, 9, seed=seed, edges="dead") for seed in (1, 2)], dtype)
    untouched = stack.copy()
    expected = np.stack([step(stack, generation, **options) for generation in (0, 3, 6)], axis=1)
    whole = frames(stack, 8, every=3, **options)
    lazy = np.stack(list(iter_frames(stack, 8, every=3, **options)), axis=1)
    assert whole.dtype == lazy.dtype == dtype and np.array_equal(stack, untouched)
    assert np.array_equal(whole, expected) and np.array_equal(lazy, expected)


def test_a_pattern_gives_the_frames_of_the_command_line(program, tmp_path):
    gun = load("gosper-gun")
    program("run", "gosper-gun", "--gens", "90", "--every", "9", "--frames", tmp_path / "gun.npy")
    assert np.array_equal(gun.frames(90, every=9), np.load(tmp_path / "gun.npy"))
    assert gun.frames(90, every=9).sum((1, 2)).tolist() == [gun.advance(n).population for n in range(0, 91, 9)]
    torus = soup(70, 9, edges="wrap")
    assert np.array_equal(list(torus.iter_frames(5, noise=0.1)), frames(torus.to_numpy(), 5, edges="wrap", noise=0.1))


def test_an_iterator_does_only_what_is_asked_of_it():
    blinker = load("3o!", edges="dead", size=3)
    endless = [iter_frames(blinker.to_numpy(), 10**15), load("3o!").iter_frames(10**15, area=(0, -1, 3, 3))]
    for iterator in endless:
        assert np.array_equal(list(itertools.islice(iterator, 3)), blinker.frames(2))


def test_empty_boards_have_empty_frames():
    assert frames(np.zeros((0, 4, 5)), 2).shape == (0, 3, 4, 5) and frames([[]], 1).shape == (2, 1, 0)


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: frames(np.zeros((99, 99)), 10**30), LimitError, "iter_frames"),
        (lambda: frames(np.zeros((99, 99), bool), 200, memory="1M"), LimitError, "201 frames"),
        (lambda: load("glider").frames(10**6), LimitError, "1000001 frames of"),
        (lambda: frames([[1]], 5, every=0), ValueError, "every must be at least 1"),
        (lambda: iter_frames([[0, 2]], 5), ValueError, r"at \[0, 1\] is 2"),
        (lambda: frames(load("glider"), 5), TypeError, "rule and edges of its own"),
    ],
)
def test_what_cannot_be_run_is_refused_at_the_call(call, error, words):
    with pytest.raises(error, match=words):
        call()
