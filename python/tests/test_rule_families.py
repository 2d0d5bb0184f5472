"""Longer ranges, rule files, marks and zips."""

import zipfile

import numpy as np
import pytest

import gliderlab

PULSE = """@RULE Pulse
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
var a={0,1,2}
var b={a}
0,1,a,1
1,a,b,2
2,a,b,0
"""


def test_an_array_steps_at_a_longer_range():
    board = np.random.default_rng(1).integers(0, 2, (40, 50))
    total = sum(np.roll(board, (y, x), (0, 1)) for y in range(-5, 6) for x in range(-5, 6))
    expected = (total >= 34) & (total <= np.where(board, 58, 45))
    assert np.array_equal(gliderlab.step(board, rule="Bosco's Rule", edges="wrap"), expected)


def test_a_rule_file_is_given_by_its_name_path_or_text(tmp_path, monkeypatch):
    (tmp_path / "Pulse.rule").write_text(PULSE)
    with pytest.raises(ValueError, match="unknown rule"):
        gliderlab.step([[1, 0]], rule="Pulse")
    pattern = gliderlab.load([[2, 1, 0]], rule="Pulse", rules_dir=tmp_path)
    assert (pattern.rule, pattern.rule_definition) == ("Pulse:P3,1", PULSE)
    monkeypatch.setenv("GLIDERLAB_RULES", str(tmp_path))
    for rule in ["Pulse", str(tmp_path / "Pulse.rule"), PULSE]:
        assert gliderlab.step([[2, 1, 0]], rule=rule).tolist() == [[0, 2, 1]]
        assert next(iter(gliderlab.sweep(rule, runs=1)))["rule"] == "Pulse"


def test_a_member_of_a_zip_is_chosen(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Pulse.rule", PULSE)
        archive.writestr("one.rle", "o!")
        archive.writestr("two.rle", "x = 2, y = 1, rule = Pulse\nBA!")
    with pytest.raises(ValueError, match="holds 2 patterns"):
        gliderlab.load(tmp_path / "a.zip")
    assert gliderlab.load(tmp_path / "a.zip", member="two").advance(10**9).bounds == (10**9, 0, 2, 1)
