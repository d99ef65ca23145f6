"""Filling in a template. Its scripts and styles are files of their own, which it includes."""

from base64 import b64encode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from life.plumbing import visible


def rendered(template: str, **values: object) -> str:
    """A page. Whatever the values hold stays text."""
    return _ENVIRONMENT.get_template(template).render(values)


def _spelled_out(value: object) -> object:
    """Autoescaping takes care of tags, and this of control characters and invalid bytes."""
    if type(value) is str:  # and not `Markup`, which is the page's own
        return "\n".join(map(visible, value.split("\n")))
    return value


def _as_link(text: str, media_type: str) -> Markup:
    """An address that holds a whole file, for a link that saves it."""
    return Markup(f"data:{media_type};base64,{b64encode(text.encode()).decode()}")


_ENVIRONMENT = Environment(
    loader=PackageLoader("life.pages"),
    autoescape=True,
    finalize=_spelled_out,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ENVIRONMENT.filters["as_link"] = _as_link
