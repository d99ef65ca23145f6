"""The example notebook, run cell by cell without Jupyter."""

import ast
import io
import json

from PIL import Image

from tests.support import ROOT


def run_cell(source, scope):
    """The value that Jupyter would show: that of the last line."""
    *statements, last = ast.parse(source).body
    exec(compile(ast.Module(statements, []), "cell", "exec"), scope)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), scope)


def test_the_tour_runs_and_shows_pictures(capsys):
    cells = json.loads((ROOT / "examples" / "tour.ipynb").read_text())["cells"]
    scope = {"__name__": "tour"}
    shown = [run_cell("".join(c["source"]), scope) for c in cells if c["cell_type"] == "code"]
    crash, animation, _, plot, replicator, mirrored = shown
    for value in (crash, plot, replicator, mirrored):
        assert Image.open(io.BytesIO(value._repr_png_())).format == "PNG"
    assert "image/gif" in animation._repr_html_()
    assert "4  block" in capsys.readouterr().out
    assert (scope["populations"][821], scope["populations"][1103]) == (319, 116)
    assert replicator.snapshot().population == 48
