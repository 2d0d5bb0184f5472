import numpy as np
import pytest

import gliderlab

INTEGERS = [np.uint8, np.int8, np.uint16, np.int16, np.uint32, np.int32, np.uint64, np.int64]


def plain(board, generations=1, edges="dead", birth=(3,), survival=(2, 3), states=2):
    """An independent implementation to compare with."""
    board = np.asarray(board).astype(int)
    height, width = board.shape
    for _ in range(generations):
        padded = np.pad(board == 1, 1, mode="wrap" if edges == "wrap" else "constant").astype(int)
        around = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3)) - (board == 1)
        lives = (board == 0) & np.isin(around, birth) | (board == 1) & np.isin(around, survival)
        board = np.where(lives, 1, np.where(board > 0, (board + 1) % states, 0))
    return board


def random_board(*shape, states=2):
    return np.random.default_rng(sum(shape)).integers(states, size=shape)


def test_nested_lists():
    board = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
    after = [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]
    assert gliderlab.step(board).tolist() == after
    first_row = board[0]
    gliderlab.step(board, out=board)
    assert board == after and board[0] is first_row


@pytest.mark.parametrize("dtype", [bool, *INTEGERS, ">i4", float])
def test_every_type_comes_back_as_itself(dtype):
    board = random_board(33, 70).astype(dtype)
    before = board.copy()
    after = gliderlab.step(board, 3)
    assert after.dtype == board.dtype
    assert (after == plain(before, 3)).all() and (board == before).all()
    assert gliderlab.step(board, 3, out=board) is board and (board == after).all()


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (2, 2), (5, 63), (5, 64), (5, 65), (130, 513)])
def test_rules_and_edges(shape, edges):
    board = random_board(*shape)
    fading = random_board(*shape, states=4)
    for generations in (0, 1, 7):
        assert (gliderlab.step(board, generations, edges=edges) == plain(board, generations, edges)).all()
        strobing = gliderlab.step(board, generations, "B014/S2", edges)
        assert (strobing == plain(board, generations, edges, (0, 1, 4), (2,))).all()
        star_wars = gliderlab.step(fading, generations, "345/2/4", edges)
        assert (star_wars == plain(fading, generations, edges, (2,), (3, 4, 5), 4)).all()


@pytest.mark.parametrize("view", [np.transpose, lambda a: a[::-1, ::2], lambda a: a[3:-3, 5:-5], np.asfortranarray])
def test_any_strides_also_in_place(view):
    whole = random_board(40, 50).astype(np.uint8)
    expected_whole = whole.copy()
    board = view(whole)
    expected = plain(board)
    assert (gliderlab.step(board) == expected).all()
    gliderlab.step(board, out=board)
    view(expected_whole)[...] = expected
    assert (board == expected).all() and (whole == expected_whole).all()


def test_out_may_overlap_the_board_or_have_another_type():
    rows = random_board(21, 30).astype(np.uint8)
    expected = plain(rows[:-1])
    assert (gliderlab.step(rows[:-1], out=np.empty((20, 30), bool)) == expected).all()
    assert (gliderlab.step(rows[:-1], out=np.empty((20, 30), np.uint8)) == expected).all()
    assert (gliderlab.step(rows[:-1], out=rows[1:]) == expected).all()


def test_read_only_broadcast_and_empty_boards():
    board = np.broadcast_to(random_board(1, 20), (6, 20))
    assert (gliderlab.step(board) == plain(board)).all()
    assert gliderlab.step(np.zeros((0, 4, 4), int)).shape == (0, 4, 4)


def test_boards_in_a_stack_are_separate():
    stack = random_board(2, 3, 10, 12)
    after = gliderlab.step(stack, 4, edges="wrap")
    assert all((after[place] == plain(stack[place], 4, "wrap")).all() for place in np.ndindex(2, 3))


@pytest.mark.parametrize(
    "value, dtype", [(2, np.uint8), (-1, np.int8), (256, np.int16), (1 << 40, np.int64), (0.5, float), (np.nan, float)]
)
@pytest.mark.parametrize("generations", [0, 1])
def test_a_bad_cell_is_named_and_nothing_changes(value, dtype, generations):
    stack = random_board(2, 90, 5).astype(dtype)
    stack[1, 80, 2] = value
    before = stack.copy()
    with pytest.raises(ValueError, match=rf"the cell at \[1, 80, 2\] is {value}, but a cell must be 0 or 1"):
        gliderlab.step(stack, generations, out=stack)
    assert np.array_equal(stack, before, equal_nan=True)


@pytest.mark.parametrize(
    "arguments, error, words",
    [
        ({"board": [0, 1]}, ValueError, "rows and columns"),
        ({"board": [["a"]]}, TypeError, "numbers or booleans"),
        ({"board": [[True]], "rule": "/2/3"}, TypeError, "3 states"),
        ({"rule": "HihgLife"}, ValueError, "HighLife"),
        ({"rule": "B3/S23:T8,8"}, ValueError, "gliderlab.load"),
        ({"edges": "none"}, ValueError, "gliderlab.load"),
        ({"generations": -1}, ValueError, "negative"),
        ({"generations": 1.5}, ValueError, "whole number"),
        ({"threads": 0}, ValueError, "at least 1"),
        ({"out": np.zeros((2, 2))}, ValueError, "shape"),
    ],
)
def test_bad_arguments(arguments, error, words):
    with pytest.raises(error, match=words):
        gliderlab.step(**{"board": [[1]], **arguments})
