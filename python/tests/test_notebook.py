from pathlib import Path

import nbclient
import nbformat


def test_the_notebook_finds_the_papers_peak_and_draws_it(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[1] / "examples/complexity.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=600)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("The most complex is B356/S23\n" in output.get("text", "") for output in outputs)
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 2
