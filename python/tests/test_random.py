"""Random updating, beside plain models in NumPy."""

import numpy as np
import pytest

import gliderlab
from gliderlab import LimitError, NoteWarning, load, soup, step

CHANCE = {"synchrony": 0.7, "noise": 0.02, "update_seed": 5}


def life(board):
    around = sum(np.roll(board, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x)
    return ((around == 3) | (board == 1) & (around == 2)).astype(board.dtype)


def split_mix(seed, index):
    z = (seed + (index + 1) * 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def test_the_random_bits_are_the_soups_that_the_manual_names():
    start = board = soup(150, 40, edges="wrap").to_numpy()
    for generation in range(20):
        seed = split_mix(split_mix(CHANCE["update_seed"], 0), generation)
        updated, flipped = (
            soup(150, 40, CHANCE[name], split_mix(seed, index), edges="wrap").to_numpy()
            for index, name in enumerate(["synchrony", "noise"])
        )
        board = np.where(updated, life(board), board) ^ flipped
    assert np.array_equal(step(start, 20, edges="wrap", **CHANCE), board)


@pytest.mark.parametrize("synchrony, noise, density", [(0.5, 0, 0.385), (0.8, 0, 0.207), (1, 0.05, 0.319)])
def test_densities_agree_with_numpys_own_random_numbers(synchrony, noise, density):
    random = np.random.default_rng(1)
    start = board = soup(200, edges="wrap").to_numpy()
    modelled = []
    for _ in range(2000):
        board = np.where(random.random(board.shape) < synchrony, life(board), board)
        board = board ^ (random.random(board.shape) < noise)
        modelled.append(board.mean())
    ours = gliderlab.frames(start, 2000, edges="wrap", synchrony=synchrony, noise=noise)[1000:].mean()
    assert ours == pytest.approx(np.mean(modelled[1000:]), abs=0.003)
    assert ours == pytest.approx(density, abs=0.005)


def test_every_way_to_run_gives_the_same_cells(program):
    pattern = soup(1100, 1000, edges="wrap")
    board = pattern.to_numpy()
    whole = pattern.advance(300, threads=2, **CHANCE)
    assert whole == pattern.advance(100, threads=1, **CHANCE).advance(200, **CHANCE)
    assert np.array_equal(step(board, 300, edges="wrap", **CHANCE), whole)
    assert np.array_equal(step(step(board, 1, edges="wrap", **CHANCE), 299, edges="wrap", start=1, **CHANCE), whole)
    options = [f"--{name.replace('_', '-')}={value}" for name, value in CHANCE.items()]
    assert load(program("run", "--random=1100x1000", "--edges=wrap", "--gens=300", "--out=-", *options)) == whole


def test_the_boards_of_a_stack_share_a_seed_or_have_their_own():
    stack = np.stack([soup(20, edges="wrap").to_numpy()] * 4).reshape(2, 2, 20, 20)
    alone = [step(stack[0, 0], 5, noise=0.1, update_seed=seed) for seed in range(4)]
    assert np.array_equal(step(stack, 5, noise=0.1, update_seed=3).reshape(4, 20, 20), [alone[3]] * 4)
    assert np.array_equal(step(stack, 5, noise=0.1, update_seed=[[0, 1], [2, 3]]).reshape(4, 20, 20), alone)


def test_a_loop_that_would_reuse_its_bits_gets_a_note():
    board = step(np.zeros((9, 9), int), noise=0.5)
    with pytest.warns(NoteWarning, match="give start="):
        step(board, noise=0.5)


def test_sweeps_have_the_columns_of_the_command_line(program, tmp_path):
    table = gliderlab.sweep(
        "Life", 16, runs=3, synchrony=[0.5, 1], noise=0.01, update_seed=2, damage=True, per_run=True
    )
    table.save(tmp_path / "runs.csv")
    options = "--rules life --size 16 --runs 3 --synchrony 0.5 1 --noise 0.01 --update-seed 2 --damage --per-run"
    assert (tmp_path / "runs.csv").read_text() == program("sweep", *options.split())
    assert [(row["synchrony"], row["run"]) for row in table][2:4] == [(0.5, 2), (1, 0)]


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: step([[1]], synchrony=1.5), ValueError, "from 0 to 1, not 1.5"),
        (lambda: step(np.zeros((0, 3, 3)), noise=float("nan")), ValueError, "from 0 to 1"),
        (lambda: step([[1]], rule="/2/3", noise=0.1), ValueError, "3 states"),
        (lambda: step([[1]], 10**12, noise=0.1), LimitError, "far jump"),
        (lambda: step([[[1]]], noise=0.1, update_seed=[1, 2]), ValueError, "one for each"),
        (lambda: gliderlab.iter_frames([[1]], 5, noise=-1), ValueError, "from 0 to 1"),
        (lambda: load("glider").advance(synchrony=0.5), ValueError, "finite both ways"),
        (lambda: load("glider").animate(noise=0.5), ValueError, "finite both ways"),
    ],
)
def test_what_cannot_be_run_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()
