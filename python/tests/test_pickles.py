"""Stored pickles open in every later version.

Each file in pickles/ is `pickle.dumps(values(), 4)` for one of the functions here, as the release that brought those
layouts wrote it. Never write one again: a new layout gets a new function and a new file.
"""

import dataclasses
import io
import pickle
from pathlib import Path

import pytest

import gliderlab
from gliderlab import load, soup

# The library's own names and comments may be reworded, so these patterns are written out.
GLIDER = "bo$2bo$3o!"
GUN = """#N Gun
#O Gosper
#C It fires.
x = 36, y = 9
24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"""
PULSE = "@RULE Pulse\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1\n1,0,0,2\n"


def first_release():
    return [
        load(GUN).advance(2**70),
        soup(8, rule="/2/3", edges="wrap").advance(2),
        load(GLIDER, rule="B0123478/S34678").advance(3),
        load(GLIDER) - load(GLIDER),
        load(GLIDER).bounds,
        sorted(load(GLIDER).cells()),
        gliderlab.Picture(b"<svg/>", "svg"),
        load(GLIDER).identify(),
        gliderlab.census(3, "check_"),
        gliderlab.sweep(["Life", "/2/3"], 8, generations=[0, 5], runs=2),
        gliderlab.LimitError("too large"),
        gliderlab.NoteWarning("clipped"),
    ]


def second_release():
    return [
        load(GLIDER).advance(7),
        load("x = 2, y = 1, rule = LifeHistory\nAD!", keep_marks=True),
        load("x = 2, y = 1\nBA!", rule=PULSE),
        soup(20, rule="Bosco's Rule"),
        load("pulsar").identify(),
        gliderlab.census(3, "check_", symmetry="D2_+1"),
        gliderlab.sweep("Life", 8, runs=2, synchrony=[0.5, 1], noise=0.01, damage=True, per_run=True),
        gliderlab.sweep(PULSE, 8, runs=2),
    ]


def contents(value):
    """What a pickle must keep, which is more than `==` looks at."""
    match value:
        case gliderlab.Pattern():
            return value, value.generation, value.name, value.author, value.comments, value.rule_definition
        case gliderlab.Census():
            return dict(value), value.rule, value.root, value.soups, value.symmetry, value.first_soup("xs4_33")
        case gliderlab.Sweep():
            return list(value)
        case Exception():
            return value.args
    return value


@pytest.mark.parametrize("values", [first_release, second_release])
def test_stored_pickles_open(values):
    stored = pickle.loads((Path(__file__).parent / "pickles" / f"{values.__name__}.pickle").read_bytes())
    for old, new in zip(stored, values(), strict=True):
        if isinstance(new, gliderlab.Identification):
            # Fields that came later are None, and the summary may be reworded.
            later = {name: None for name in vars(new) if name not in vars(old)}
            new = dataclasses.replace(new, **later, summary=old.summary)
        assert isinstance(new, type(old)) and contents(old) == contents(new)


class PublicOnly(pickle.Unpickler):
    def find_class(self, module, name):
        assert not module.startswith("gliderlab") or module == "gliderlab" and name in gliderlab.__all__
        return super().find_class(module, name)


@pytest.mark.parametrize("values", [first_release, second_release])
def test_new_pickles_keep_everything_and_name_nothing_private(values):
    for value in [*values(), list(load(GLIDER))]:
        assert contents(PublicOnly(io.BytesIO(pickle.dumps(value))).load()) == contents(value)


def test_the_patterns_here_have_their_marks_and_definitions():
    _, marked, table, *_ = second_release()
    assert (marked.population, table.population, table.rule_definition) == (2, 2, PULSE)
