"""What a notebook shows of a `Life`."""

import re
import sys
from base64 import b64decode
from pathlib import Path

import pytest

from life import ConwayCell, Life


def test_a_life_shows_as_its_current_generation(life):
    glider = Life.load("glider")
    glider.advance(5)
    life("run", "glider", "--generations", 5, "-o", "a.png")
    assert glider._repr_png_() == Path("a.png").read_bytes()


def test_the_type_of_a_board_has_no_display_hooks_to_call():
    """IPython calls whatever is callable under these names."""
    assert not callable(Life[ConwayCell]._repr_png_)
    assert not callable(Life[ConwayCell]._repr_mimebundle_)


def test_without_pillow_a_board_shows_as_text(monkeypatch):
    glider, gun = Life.load("glider"), Life.load("gosper-gun")
    gun.advance(10**9)
    assert glider._repr_mimebundle_(include=None, exclude=None) == {}
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "life.pictures.images")
    text = "Generation = 0, Population = 5.\n.*.\n..*\n***"
    for shown in (glider, glider.snapshot()):
        assert (shown._repr_png_(), shown._repr_mimebundle_()) == (None, {"text/plain": text})
    assert (gun._repr_png_(), gun._repr_mimebundle_()) == (None, {})


def test_an_animation_shows_and_saves_what_the_command_writes(life):
    glider = Life.load("glider")
    animation = glider.animate(9, every=2, fps=4, scale=7, view="8x9")
    flags = "--every", 2, "--fps", 4, "--scale", 7, "--view", "8x9"
    life("run", "glider", "--generations", 9, *flags, "-o", "a.gif")
    animation.save(Path("b.GIF"))
    (shown,) = re.findall('src="data:image/gif;base64,(.*)"', animation._repr_html_())
    assert b64decode(shown) == Path("b.GIF").read_bytes() == Path("a.gif").read_bytes()
    assert glider.snapshot().number == 0
    assert len(repr(animation)) < 80
    with pytest.raises(ValueError, match=r"\.gif"):
        animation.save("b.png")


@pytest.mark.parametrize(
    "wrong",
    [
        {"n": -1},
        {"every": 0},
        {"fps": 0},
        {"fps": float("nan")},
        {"fps": "5"},
        {"scale": 1.5},
        {"view": (0, 0, 5, 5)},
        {"view": ""},
    ],
)
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises((ValueError, TypeError), match=rf"\b{next(iter(wrong))}\b"):
        Life.load("glider").animate(**{"n": 1, **wrong})
