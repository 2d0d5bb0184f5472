import doctest
import inspect
import io
import itertools
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import gliderlab
from gliderlab import NoteWarning, load, soup

ROOT = Path(__file__).parents[2]


def test_every_kind_of_source(tmp_path):
    glider = load("glider")
    path = tmp_path / "glider.mc.gz"
    glider.save(path)
    matrix = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    for source in [path, str(path), path.read_bytes(), io.StringIO("bo$2bo$3o!"), "bo$2bo$3o!", glider]:
        assert load(source) == glider
    assert load(matrix, edges="none") == glider
    assert load(np.array(matrix, bool)) == load(json.dumps(matrix))
    assert load(glider, rule="HighLife", edges="wrap", size=(8, 6)).rule == "B36/S23:T8,6"
    assert load(glider, edges="wrap", size=8) == load(glider, edges="wrap", size=[8, 8])
    assert (load(path).name, load(path).author) == ("Glider", "Richard Guy, 1970")
    assert "gosper-gun" in gliderlab.patterns()


def test_soups_are_those_of_the_command_line(program):
    printed = program(
        "run", "--random", "70x9", "--density", "0.3", "--seed", "5", "--edges", "wrap", "--gens", "0", "--out", "-"
    )
    assert soup(70, 9, 0.3, 5, edges="wrap") == load(printed)


def test_counts_are_exact():
    gun = load("gosper-gun")
    far = gun.advance(30 * 10**40)
    assert (far.generation, far.population) == (30 * 10**40, 36 + 5 * 10**40)
    assert far.bounds.width > 10**40 and gun.generation == 0
    assert gun.advance(1e30).generation == gun.advance("10^30").generation == 10**30
    assert len(list(itertools.islice(far.cells(), 10))) == 10


def test_a_pattern_is_an_immutable_value():
    glider = load("glider")
    assert glider.advance(4) == glider.shift(1, 1) != glider
    assert len({glider, load("bo$2bo$3o!"), load("glider", rule="HighLife")}) == 2
    with pytest.raises(AttributeError):
        glider.population = 6


def test_a_stored_pickle_opens():
    stored = b"cgliderlab\nload\n(C&[M2]\n#R B36/S23\n#G 7\n***$\n4 0 0 0 1\n\n\ntR."
    pattern = pickle.loads(stored)
    assert (pattern.rule, pattern.generation, pattern.bounds) == ("B36/S23", 7, (0, 1, 3, 1))


def test_algebra():
    row = load("3o!").shift(-1, 0)
    column = row.turn()
    assert [(row | column).population, (row & column).population, (row - column).population] == [5, 1, 2]
    assert sorted((row ^ column).cells()) == [(-1, 0, 1), (0, -1, 1), (0, 1, 1), (1, 0, 1)]
    glider = load("glider")
    assert (glider.turn(-1).to_numpy() == np.rot90(glider.to_numpy())).all()
    assert (glider.flip().to_numpy() == np.fliplr(glider.to_numpy())).all()
    assert (glider.flip("diagonal").to_numpy() == glider.to_numpy().T).all()
    assert glider.crop(0, 2, 9, 9).bounds == gliderlab.Rect(0, 2, 3, 1)
    assert (glider.with_cell(10**30, 0)[10**30, 0], glider[10**30, 0]) == (1, 0)
    assert not glider - glider and (glider - glider).bounds is None and (glider - glider).to_numpy().size == 0


def test_cells_and_arrays_agree():
    pattern = soup(700, 500, edges="dead").advance(0)
    board = np.zeros((500, 700), np.uint8)
    for x, y, state in pattern.cells():
        board[y + 250, x + 350] += state
    assert (board == pattern.to_numpy()).all()
    assert (gliderlab.step(board, 5) == pattern.advance(5).to_numpy()).all()


def test_identify():
    glider = load("glider").identify()
    ash = load("r-pentomino").identify()
    assert (glider.kind, glider.apgcode, glider.period, glider.dx, glider.dy) == ("spaceship", "xq4_153", 4, 1, 1)
    assert (ash.kind, ash.lifespan, ash.objects["xq4_153"]) == ("settles", 1103, 6)
    assert "settles after" in str(ash) and len({glider, ash, load("glider").identify()}) == 2
    assert load("6o!", rule="B/S2:T6,5").identify().objects == {None: 1}


def test_pictures(tmp_path):
    glider = load("glider")
    assert glider._repr_png_().startswith(b"\x89PNG")
    assert "<svg" in glider.picture("svg")._repr_svg_()
    animation = glider.animate(4)
    animation.save(tmp_path / "a.gif")
    glider.save(tmp_path / "a.png")
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF89a") and "image/gif" in animation._repr_html_()
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_notes_are_warnings_at_the_callers_line():
    with pytest.warns(NoteWarning, match="skipped 1 line") as caught:
        pattern = load("My title\nx = 3, y = 1, rule = B36/S23\n3o!")
    assert caught[0].filename == __file__
    with pytest.warns(NoteWarning, match="does not hold the rule"):
        assert pattern.to_text("cells") == "OOO\n"


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: load("x = 1, y = 1\no?"), ValueError, "line 2: unexpected character"),
        (lambda: load("glidr"), FileNotFoundError, "did you mean glider"),
        (lambda: load(Path("glider")), FileNotFoundError, "glider"),
        (lambda: load([[0, 2]]), ValueError, r"at \[0, 1\] is 2, but a cell must be 0 or 1"),
        (lambda: load([[0.5]], rule="/2/3:T9,9"), ValueError, "from 0 to 2"),
        (lambda: load("my_pattern2"), FileNotFoundError, "write soup:my_pattern2"),
        (lambda: load("glider").save("no-such-folder/a.rle"), FileNotFoundError, "no-such-folder"),
        (lambda: load("glider").save("a.gif"), ValueError, "animate"),
        (lambda: load("glider", size="10"), ValueError, "one number for a square"),
        (lambda: soup(8, seed=2**64), gliderlab.LimitError, "the seed must be below"),
        (lambda: load(7), ValueError, "2 dimensions"),
        (lambda: load("999999999999o!").to_numpy(), gliderlab.LimitError, "memory budget"),
        (lambda: soup(100_000, memory="1M"), gliderlab.LimitError, "budget of 1M"),
        (lambda: load("glider") | load("replicator"), ValueError, "different rules"),
        (lambda: load("glider", edges="wrap").shift(9, 0), ValueError, "outside a 3x3 torus"),
        (lambda: load("glider").advance(engine="warp"), ValueError, "no engine"),
    ],
)
def test_errors_carry_the_librarys_message(call, error, words):
    with pytest.raises(error, match=words) as caught:
        call()
    assert type(pickle.loads(pickle.dumps(caught.value))) is error


def test_pandas_and_dask_stay_optional():
    code = "import sys, gliderlab; gliderlab.step([[1]]); gliderlab.census(1); print({'pandas', 'dask'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_examples_in_the_manual_and_the_docstrings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    documented = [
        gliderlab,
        *(getattr(gliderlab, name) for name in gliderlab.__all__),
        *vars(gliderlab.Pattern).values(),
    ]
    docstrings = [inspect.getdoc(item) or "" for item in documented]
    text = "\n\n".join([(ROOT / "docs/python.md").read_text().replace("```", ""), *docstrings])
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0))
    assert outcome.failed == 0 and outcome.attempted > 10


@pytest.mark.parametrize("name", ["block", "glider"])
def test_cells_load_as_cells_and_not_as_a_matrix(name):
    pattern = load(name)
    for cells in [pattern.cells(), list(pattern.cells()), {(x, y) for x, y, _ in pattern.cells()}]:
        assert load(cells) == pattern


def test_tuples_that_can_be_read_in_two_ways_get_a_note():
    with pytest.warns(NoteWarning, match="x, y of each cell"):
        assert load([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]) == load("glider")
    with pytest.warns(NoteWarning, match="as a matrix"):
        assert load([(0, 0, 1), (1, 0, 1), (0, 1, 1), (1, 1, 1)]).rule == "B3/S23:P3,4"
    assert load([(0, 1, 0), (0, 0, 1), (1, 1, 1)], edges="none") == load("glider")


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["?", "i1", "u1", ">i2", "<u4", ">u8", "i8", "f2", ">f4", "f8"])
def test_npy_files_of_every_type(dtype, order):
    board = soup(70, 5, seed=3, edges="dead").to_numpy()
    array = np.array(board, dtype, order=order)
    file = io.BytesIO()
    np.save(file, array)
    assert np.array_equal(load(file.getvalue()).to_numpy(), board)


def test_numpy_reads_the_npy_that_is_saved(tmp_path):
    pattern = soup(70, 5, seed=3, edges="dead")
    pattern.save(tmp_path / "board.npy")
    assert np.array_equal(np.load(tmp_path / "board.npy"), pattern.to_numpy())


def test_a_picture_loads_with_its_pixels_per_cell():
    pattern = soup(8, 6, density=0.8, edges="dead")
    with pytest.warns(NoteWarning, match="live or dead"):
        assert load(pattern.picture(pixels=80).data, pixels_per_cell=10) == pattern
