"""The diagram against the source."""

import ast
import html
import re

import pytest

import life
from tests.support import ROOT

SOURCE = (ROOT / "uml" / "Life.puml").read_text().replace("~", "")
DRAWN = {
    name: (stereotype, body)
    for name, stereotype, body in re.findall(
        r"class (\w+)([^{\n]*)(?:\{\n(.*?)\n\})?", SOURCE, re.S
    )
}
DEFINED = {
    node.name: node
    for package in ("cells", "engine", "grid")
    for path in (ROOT / "life" / package).rglob("*.py")
    for node in ast.parse(path.read_text()).body
    if isinstance(node, ast.ClassDef)
}


def members(name):
    """Each field as None, and each method as its parameters."""
    found = {}
    for node in ast.walk(DEFINED[name]):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            found[node.attr] = None
    for node in DEFINED[name].body:
        if isinstance(node, ast.FunctionDef):
            parameters = [a.arg for a in ast.walk(node.args) if isinstance(a, ast.arg)]
            is_property = "property" in map(ast.unparse, node.decorator_list)
            signature = None if is_property else [p for p in parameters if p not in ("self", "cls")]
            found[name if node.name == "__init__" else node.name] = signature
        elif isinstance(node, ast.AnnAssign | ast.Assign):
            target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
            if not target.id.startswith("__"):
                found[target.id] = None
    return found


def test_every_public_class_and_every_subclass_is_drawn():
    assert {name for name in life.__all__ if name[0].isupper()} <= set(DRAWN)
    inherits = {(ast.unparse(base), name) for name, node in DEFINED.items() for base in node.bases}
    assert set(re.findall(r"(\w+) <\|-- (\w+)", SOURCE)) == {
        pair for pair in inherits if pair[0] in DRAWN
    }


@pytest.mark.parametrize("name", [name for name in DRAWN if DRAWN[name][1]])
def test_members(name):
    stereotype, body = DRAWN[name]
    lines = re.findall(r"^ *[-+#] (?:\{\w+\} )*/?(\w+)(\((.*?)\))?", body, re.M)
    drawn = {member: re.findall(r"\w+", inside) if call else None for member, call, inside in lines}
    actual = members(name)
    assert drawn.items() <= actual.items()
    expected = {member for member in actual if not member.startswith("_")} - {name}
    if "internal" not in stereotype:
        expected |= {member for member in actual if actual[member] is None or member == "__str__"}
    assert expected <= set(drawn)


def test_associations_are_fields():
    associations = re.findall(r'(\w+) "[^"]+" [o*]-- "[^"]+" \w+ : (\w+)', SOURCE)
    assert len(associations) == len(re.findall(r"[o*]--", SOURCE))
    assert [pair for pair in associations if pair[1] not in members(pair[0])] == []


def test_the_picture_is_of_this_source():
    svg = (ROOT / "uml" / "Life.svg").read_text()
    texts = {html.unescape(text).strip() for text in re.findall(r"<text[^>]*>([^<]*)", svg)}
    lines = re.findall(r"^ *([-+#]) (?:\{\w+\} )*(.*)", SOURCE, re.M)
    assert set(DRAWN) <= texts
    assert {text for text in texts if text[0] in "-+#"} == {sign + line for sign, line in lines}
