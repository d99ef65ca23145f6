"""Filling in a template. Its scripts and styles are files of their own, which it includes."""

from base64 import b64encode
from functools import cache
from typing import TYPE_CHECKING

from life.plumbing import visible

if TYPE_CHECKING:
    from jinja2 import Environment


def rendered(name: str, **values: object) -> str:
    """The page of one sort, such as "report". Whatever the values hold stays text."""
    return environment().get_template(f"{name}.html").render(values, sort=name)


def mark_of(name: str) -> bytes:
    """What base.html puts near the start of each page of one sort."""
    return f'<meta name="generator" content="Life {name}">'.encode()


@cache
def environment() -> "Environment":
    """Jinja2's environment. Call this before long work, so that a missing Jinja2 shows at once."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    made = Environment(
        loader=PackageLoader("life.pages"),
        autoescape=True,
        finalize=_spelled_out,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters["base64"] = lambda text: b64encode(text.encode()).decode()
    return made


def _spelled_out(value: object) -> object:
    """Autoescaping takes care of tags, and this of control characters and invalid bytes."""
    if type(value) is str:  # and not Jinja's `Markup`, which is the page's own
        return "\n".join(map(visible, value.split("\n")))
    return value
