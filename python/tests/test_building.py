"""Figures, names, symmetric soups, and building with patterns."""

import pickle

import pytest

import gliderlab


def test_figures_and_growth():
    pulsar = gliderlab.load("pulsar").identify()
    assert (pulsar.min_population, pulsar.mod, pulsar.symmetry, pulsar.max_rule) == (48, 3, "D8_1", "B3578/S023678")
    assert pulsar.heat == pytest.approx(42.667, abs=0.001)
    rake = gliderlab.load("space-rake").identify()
    assert (rake.kind, rake.growth, rake.period, rake.objects) == ("growth", "rake", 20, {"xq4_153": 1})
    assert pickle.loads(pickle.dumps(rake)) == rake


def test_a_period_map_has_a_legend():
    picture, legend = gliderlab.load("mold").period_map("svg")
    assert list(legend) == [4, 2, 1] and legend[2].encode() in picture.data
    with pytest.raises(ValueError, match="only an oscillator"):
        gliderlab.load("glider").period_map()


def test_names_come_from_a_folder(tmp_path):
    (tmp_path / "dancer.rle").write_text("b3o$3o!")
    (tmp_path / "broken.rle").write_text("x = 3, y = 3\n?")
    with pytest.warns(gliderlab.NoteWarning, match="broken"):
        assert gliderlab.load("toad").advance(1).identify(names=tmp_path).name == "dancer"


def test_a_symmetric_census_is_replayed(tmp_path):
    census = gliderlab.census(50, "check_", symmetry="D2_+1", shard_size=20, checkpoint=tmp_path / "census.json")
    assert (census.symmetry, sum(census.values()), census["xs4_33"]) == ("D2_+1", 972, 344)
    name, generations = next(iter(census.longest_lived.items()))
    soup = gliderlab.load(f"soup:{name}", symmetry=census.symmetry)
    assert soup.identify().lifespan == pytest.approx(generations, abs=100)
    with pytest.raises(ValueError, match="symmetry is D2_"):
        gliderlab.census(50, "check_", checkpoint=tmp_path / "census.json")


def test_find_replace_and_rewind():
    ash = gliderlab.load("r-pentomino").advance(1103)
    gliders = ash.find("glider")
    without = ash.replace("glider", gliderlab.Pattern.from_cells([]))
    assert [len(glider) for glider in gliders] == [5] * 6 and len(without) == len(ash) - 30
    assert len(ash.replace("block", "tub").find("tub")) == 8
    assert gliders[0].rewind(9).advance(9) == gliders[0]
    with pytest.raises(ValueError, match="only still lifes"):
        gliderlab.load("acorn").rewind()
