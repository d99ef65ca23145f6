"""The diagrams against the source, and against objects that are really made."""

import ast
import gc
import html
import re
from collections import Counter
from functools import cache
from operator import attrgetter

import pytest

import life
from life import Cell, ConwayCell, Life, rule
from life.course.reading import read_cases
from life.course.runner import Runner
from tests.support import ROOT

DIAGRAMS = {path.stem: path.read_text().replace("~", "") for path in (ROOT / "uml").glob("*.puml")}
EACH_DIAGRAM = pytest.mark.parametrize("diagram", sorted(DIAGRAMS))
DEFINED = {
    node.name: node
    for pattern in (
        "grid.py",
        "cells/*.py",
        "kinds/**/*.py",
        "space/*.py",
        "course/*.py",
        "engine/**/*.py",
    )
    for path in (ROOT / "life").glob(pattern)
    for node in ast.parse(path.read_text()).body
    if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
}
ASSOCIATION = r'(\w+) "([^"]+)" ([o*])-\w*- "([^"]+)" (\w+) : [" ]*([\w.]+)'


def classes_in(source):
    """Each drawn class, with the lines of its members."""
    return dict(re.findall(r"(?ms)^(?:abstract )?class (\w+)[^{\n]*(?:\{\n(.*?)\n\})?", source))


def members(name):
    """Each field as None, and each method as its parameters."""
    found = {}
    for node in ast.walk(DEFINED[name]):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            found[node.attr] = None
    for node in DEFINED[name].body:
        if isinstance(node, ast.FunctionDef):
            parameters = [a.arg for a in ast.walk(node.args) if isinstance(a, ast.arg)]
            is_property = any("property" in ast.unparse(each) for each in node.decorator_list)
            signature = None if is_property else [p for p in parameters if p not in ("self", "cls")]
            found[name if node.name == "__init__" else node.name] = signature
        elif isinstance(node, ast.AnnAssign):
            found[node.target.id] = None
        elif isinstance(node, ast.Assign):
            stored = (each for each in ast.walk(node.targets[0]) if isinstance(each, ast.Name))
            found |= {each.id: None for each in stored}
    return found


def test_every_public_class_and_every_cell_is_in_the_assignments_diagram():
    cells = {name for name in DEFINED if name.endswith("Cell")}
    public = {name for name in life.__all__ if name[0].isupper()}
    assert cells | public <= set(classes_in(DIAGRAMS["Life"]))


@EACH_DIAGRAM
def test_inheritance(diagram):
    drawn = classes_in(DIAGRAMS[diagram])
    inherits = {
        (ast.unparse(base).partition("[")[0], name)
        for name, node in DEFINED.items()
        for base in node.bases
    }
    arrows = set(re.findall(r"(\w+) <\|-- (\w+)", DIAGRAMS[diagram]))
    assert set(drawn) <= set(DEFINED)
    assert arrows == {pair for pair in inherits if pair[0] in drawn}


@pytest.mark.parametrize(
    ("name", "body"),
    [item for _, text in sorted(DIAGRAMS.items()) for item in classes_in(text).items() if item[1]],
    ids=lambda text: text if text.isalpha() else "",
)
def test_members(name, body):
    lines = re.findall(r"^ *[-+#] (?:\{\w+\} )*/?([\w, ]+)(\((.*?)\))?", body, re.M)
    drawn = {
        member: re.findall(r"(?:^|, )(\w+)(?=[:,]|$)", re.sub(r"\[.*?\]+", "", inside))
        if call
        else None
        for names, call, inside in lines
        for member in names.split(", ")
    }
    actual = members(name)
    assert drawn.items() <= actual.items()
    public = {member for member in actual if not member.startswith("_") or member == "__str__"}
    says_there_are_more = body.endswith("\n  ..")
    assert says_there_are_more == bool(public - set(drawn) - {name})


def test_each_method_of_the_assignment_has_the_types_of_its_source():
    checked = 0
    for name, body in classes_in(DIAGRAMS["Life"]).items():
        methods = {getattr(node, "name", ""): node for node in DEFINED[name].body}
        for method, rest in re.findall(r"(\w+)(\(.*)", body):
            node = methods["__init__" if method == name else method]
            typed = [a for a in ast.walk(node.args) if isinstance(a, ast.arg) and a.annotation]
            returns = "" if method == name else f": {ast.unparse(node.returns)}"
            assert rest == f"({', '.join(map(ast.unparse, typed))}){returns}"
            checked += 1
    assert checked > 30


@cache
def samples():
    """Objects of every drawn class, among them copies that share what can be shared."""
    lives = [
        Life.parse(kind, "*.", edges=edges, engine=engine)
        for kind in (Cell, ConwayCell)
        for edges, engine in [("dead", "objects"), ("dead", "bits"), ("open", "bits")]
    ]
    twins = [each.copy() for each in lives]
    tree, packed = lives[-1]._timeline.board, lives[1]._timeline.board
    boards = [tree.after(1), tree.after(2), packed.after(1)]
    runners = [Runner(read_cases(b"conway 1 1 1 1\n*\n" * 2, "a")) for _ in range(2)]
    cell = ConwayCell()
    handles = [Cell(cell), Cell(cell), *Cell.alphabet()]
    lives += [Life.parse(rule("WireWorld"), "H=", engine="bits") for _ in range(2)]
    lives += [Life.from_cells([row]) for row in ([cell], [ConwayCell(True), cell])]
    found, waiting = {}, [boards[0]._root[0], *lives, *twins, *boards, *runners, *handles]
    while waiting:
        each = waiting.pop()
        if id(each) not in found and (type(each).__name__ in DEFINED or type(each) in (dict, list)):
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return list(found.values())


def is_a(instance, name):
    return name in [base.__name__ for base in type(instance).__mro__]


def held(owner, role):
    value = attrgetter(role)(owner)
    return list(value) if isinstance(value, tuple) else value


def holds_true(owner, owners, diamond, count, target, role):
    values = [held(each, role) for each in samples() if is_a(each, owner)]
    parts = [part for value in values for part in (value if isinstance(value, list) else [value])]
    shared = bool(parts) and max(Counter(map(id, parts)).values()) > 1
    many = all(isinstance(value, list) for value in values)
    return (
        bool(parts)
        and all(is_a(part, target) for part in parts)
        and count in (("0..*", "1..*") if many else ("1",))
        and (owners, diamond) == (("0..*", "o") if shared else ("1", "*"))
    )


@EACH_DIAGRAM
def test_associations(diagram):
    associations = re.findall(ASSOCIATION, DIAGRAMS[diagram])
    assert len(associations) == len(re.findall(r" [o*]-\w*- ", DIAGRAMS[diagram])) > 0
    assert [each for each in associations if not holds_true(*each)] == []


@pytest.mark.parametrize(
    "line",
    [
        'Cell "7" *-- "0..*" Timeline : _cell',
        'Cell "0..*" o-- "1" ConwayCell : _cell',
        'Cell "0..*" o-- "0..*" AbstractCell : _cell',
        'Cell "1" *-- "1" AbstractCell : _cell',
        'Life "0..*" o-- "1" Timeline : _timeline',
        'Alphabet "0..*" o-- "1..*" Case : cells',
    ],
)
def test_a_wrong_association_would_be_noticed(line):
    assert not holds_true(*re.fullmatch(ASSOCIATION, line).groups())


@EACH_DIAGRAM
def test_the_picture_is_of_this_source(diagram):
    source, svg = DIAGRAMS[diagram], (ROOT / "uml" / f"{diagram}.svg").read_text()
    texts = Counter(html.unescape(text).strip() for text in re.findall(r"<text[^>]*>([^<]*)", svg))
    lines = re.findall(r"^ *([-+#]) (?:\{\w+\} )*(.*)", source, re.M)
    ends = [text for each in re.findall(ASSOCIATION, source) for text in each[1::2]]
    assert set(classes_in(source)) <= set(texts)
    assert {text for text in texts if text[:1] in "-+#"} == {sign + line for sign, line in lines}
    assert Counter(ends) <= texts
