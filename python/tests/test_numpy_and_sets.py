"""A pattern works as users of NumPy and of sets expect."""

import operator

import numpy as np
import pytest

import gliderlab
from gliderlab import Pattern, load, soup

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def test_a_pattern_is_an_array_to_numpy():
    glider = load("glider")
    assert np.asarray(glider).tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert np.array(glider, float).dtype == float and np.sum(glider) == 5 and (glider == glider.to_numpy()).all()
    assert (np.ones((3, 3)) + glider).max() == 2
    board = np.zeros((3, 3), np.uint8)
    board |= glider
    assert isinstance(board, np.ndarray) and np.array_equal(board, glider)


def test_an_array_of_objects_holds_patterns_whole():
    glider = load("glider")
    far = load("gosper-gun").advance(10**20)
    for patterns in ([glider, glider.advance(4)], [glider, far]):
        array = np.array(patterns, dtype=object)
        assert array.tolist() == patterns and (array == glider).tolist() == (glider == array).tolist() == [True, False]
        assert (array - glider).tolist() == [pattern - glider for pattern in patterns]
        assert (glider - array).tolist() == [glider - pattern for pattern in patterns]


def test_cells_go_in_and_come_out_as_coordinates():
    glider = load("glider")
    assert set(glider) == GLIDER and len(glider) == 5 and (1, 0) in glider and (0, 0) not in glider
    for cells in [GLIDER, sorted(GLIDER), iter(GLIDER), np.argwhere(np.asarray(glider).T), glider, glider.cells()]:
        assert Pattern.from_cells(cells) == glider
    assert load(list(glider)) == glider and not Pattern.from_cells([]) and not load(set())
    for cell in [(-1, -1), (0, 0), (0, 2**61)]:
        assert list(Pattern.from_cells([cell])) == [cell]
    assert Pattern.from_cells([(0, 0, 2)], rule="/2/3", edges="wrap", size=4)[0, 0] == 2


def test_slices_are_in_the_coordinates_of_the_world():
    glider = load("glider").shift(-1, -1)
    assert set(glider[:0, :]) == {(-1, 1)} and set(glider[0:, -1:1]) == {(0, -1), (1, 0)}
    assert set(glider[1, :]) == {(1, 0), (1, 1)} and glider[:, :] == glider and not glider[5:, 3:1]


def test_a_small_pattern_prints_as_a_picture():
    assert str(load("glider")) == ".O.\n..O\nOOO"
    assert str(load("o!", rule="/2/3", edges="dead", size=(3, 1)).advance()) == ".2."
    assert str(load("glider", edges="wrap", size=500)) == ".O.\n..O\nOOO"
    assert all(str(pattern) == repr(pattern) for pattern in [soup(81), load(set())])


@pytest.mark.parametrize("edges", ["wrap", "none"])
@pytest.mark.parametrize("operation", [operator.or_, operator.and_, operator.sub, operator.xor])
def test_arrays_and_sets_combine_as_patterns_do(operation, edges):
    left, right = (soup(9, 7, 0.7, seed, edges=edges) for seed in (1, 2))
    for other in (np.asarray(right), np.asarray(right, bool), set(right)):
        assert operation(left, other) == operation(left, right)
        assert operation(other, left) == operation(right, left)


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: Pattern.from_cells([(0, 0), (1.5, 2)]), ValueError, r"number 1 is \(1.5, 2\)"),
        (lambda: Pattern.from_cells([(0, 0, 1, 1)]), ValueError, "a cell is"),
        (lambda: load("glider") | {(9, 9, 2)}, ValueError, r"at \(9, 9\) is in state 2"),
        (lambda: load("glider")[::2, :], ValueError, "no step"),
        (lambda: load("glider")[1:], TypeError, r"\[x, y\]"),
        (lambda: soup(4, edges="wrap") | np.ones((3, 4)), ValueError, r"board has \(4, 4\)"),
        (lambda: soup(4, edges="wrap") | {(9, 9)}, ValueError, "outside a 4x4 torus"),
        (lambda: load("glider") | 1, TypeError, "unsupported operand"),
        (lambda: gliderlab.step(load("glider")), TypeError, "advance"),
        (lambda: gliderlab.step([[1]], rule=110), ValueError, '"W110"'),
        (lambda: gliderlab.frames([[1]], 1, None), ValueError, "a rule is text"),
        (lambda: load("glider", rule=([3], [2, 3])), ValueError, "B36/S23.* the tuple"),
        (lambda: soup(4, rule=len), ValueError, "a function"),
        (lambda: gliderlab.census(1, rule={"B": 3}), TypeError, "a rule is text"),
        (lambda: gliderlab.sweep([23]), ValueError, "a rule is text"),
    ],
)
def test_a_mistake_gets_advice(call, error, words):
    with pytest.raises(error, match=words):
        call()
