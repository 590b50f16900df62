"""Imports point down with no circles, shared code knows no game, and front ends use only what is offered."""

import ast
import re
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = {"cli": "gourdian_[ac]*", "solver": "gourdian", "ext": "gourdian_ext"}

# From the top down. A part may import only from those after it, and a game from no other game.
PARTS = {
    "gourdian_cli": "__main__ main commands contests options rules_option server reports terminal",
    "gourdian_app": "offline site application actions review_file review_view screen cursor rendering "
    "review_notes request open_games links own_cards store games charts wording __init__",
    "gourdian": "__init__ openspiel rl puzzles session review studies matches training adapters engine "
    "games model formats runtime errors _version",
    "gourdian_ext": "pumpkin_bounds pumpkin farmageddon learn search core enums",
}
ORDER = [f"{package}.{part}" for package, parts in PARTS.items() for part in parts.split()]
FRONT_ENDS = ("gourdian_cli", "gourdian_app")
GAME = re.compile(r"\.(pumpkin|farmageddon)")
KNOW_EVERY_GAME = (
    "gourdian_cli.",
    "gourdian_app.games.registry",
    "gourdian.__init__",
    "gourdian.games.catalogue",
)

FROM_IMPORT = re.compile(r"^\s*from\s+([\w.]+)\s+c?import\s+(\([^)]*\)|.*)", re.MULTILINE)
PLAIN_IMPORT = re.compile(r"^\s*c?import\s+(.*)", re.MULTILINE)
INCLUDE = re.compile(r'(?:extern from|include) "(?:gourdian_ext/)?(\w+/[\w/]+)\.(?:h|pxi)"')


def imported_by(text):
    """Dotted names. Cython has no syntax tree to ask, so this reads the text."""
    names = [
        f"{module}.{name}"
        for module, listed in FROM_IMPORT.findall(text)
        for name in re.findall(r"\w+", re.sub(r"#.*|\bas \w+", "", listed))
    ]
    names += [name for listed in PLAIN_IMPORT.findall(text) for name in re.findall(r"[\w.]+", listed)]
    included = [f"gourdian_ext.{path.replace('/', '.')}" for path in INCLUDE.findall(text)]
    return names + [name for name in included if part_of(name) in ORDER]


@cache
def sources(root):
    return [
        (".".join(path.relative_to(ROOT / root).with_suffix("").parts), path.read_text(encoding="utf-8"))
        for path in (ROOT / root).glob(f"{PACKAGES[root]}/**/*")
        if path.suffix in (".py", ".pyi", ".pyx", ".pxd", ".pxi")
    ]


def part_of(name):
    return ".".join(name.split(".")[:2])


def points_down(module, name):
    package, target = module.split(".")[0], name.split(".")[0]
    if target not in PARTS:
        return target not in ("", "tests", "benchmarks")  # a relative import would escape this check
    if package in FRONT_ENDS and target != package:
        return target == "gourdian" or (package, target) == FRONT_ENDS
    return part_of(name) in ORDER[ORDER.index(part_of(module)) :]


def keeps_to_its_game(module, name):
    games = set(GAME.findall(name)) - set(GAME.findall(module))
    return not games or module.startswith(KNOW_EVERY_GAME)


@pytest.mark.parametrize("root", PACKAGES)
def test_every_import_is_allowed(root):
    imports = [(module, name) for module, text in sources(root) for name in imported_by(text)]
    assert imports
    assert [pair for pair in imports if not (points_down(*pair) and keeps_to_its_game(*pair))] == []


@pytest.mark.parametrize("root", ["cli", "solver"])
def test_no_modules_import_each_other_in_a_circle(root):
    """Not even inside functions, or for types."""
    texts = {module.removesuffix(".__init__"): text for module, text in sources(root)}
    graph = {
        module: {name if name in texts else name.rpartition(".")[0] for name in imported_by(text)} - {module}
        for module, text in texts.items()
    }
    assert len(list(TopologicalSorter(graph).static_order())) > len(texts)


def is_offered(name):
    """Front ends get the public names, and those that a package of the library lists in `__all__`."""
    module, _, member = name.rpartition(".")
    if not name.startswith("gourdian.") or module == "gourdian.errors":
        return True
    source = import_module(module)
    return hasattr(source, "__path__") and member in getattr(source, "__all__", ())


def private_attributes(text):
    return [
        ast.unparse(node)
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Attribute)
        and re.match("_[^_]", node.attr)
        and ast.unparse(node.value) not in ("self", "cls", "os")
        and node.attr not in ("_asdict", "_replace", "_fields")
    ]


def test_front_ends_import_only_what_the_library_offers():
    imports = [(module, name) for module, text in sources("cli") for name in imported_by(text)]
    assert [(module, name) for module, name in imports if not is_offered(name)] == []


def test_front_ends_read_no_private_attribute():
    assert [(module, name) for module, text in sources("cli") for name in private_attributes(text)] == []


@pytest.mark.parametrize(
    ("module", "line"),
    [
        ("gourdian_cli.main", "import os, gourdian_ext.core"),
        ("gourdian.model.state", "    from gourdian_cli import main"),
        ("gourdian.model.state", "from gourdian.games import load_rules"),
        ("gourdian.engine.hints", "from gourdian import State"),
        ("gourdian.engine.hints", "from gourdian.games.pumpkin.table import Table"),
        ("gourdian.model.prover", "from gourdian_ext.pumpkin_bounds import Solver"),
        ("gourdian_ext.core.game", "from gourdian.errors import shown"),
        ("gourdian_ext.search.ismcts", "from gourdian_ext.pumpkin cimport Table"),
        ("gourdian_ext.learn", "from gourdian_ext cimport (\n    core,\n    farmageddon,\n)"),
        ("gourdian_ext.core", 'include "search/budget.pxi"'),
        ("gourdian.games.farmageddon.rules", "from gourdian_ext.pumpkin import build"),
        ("gourdian.games.pumpkin.rules", "from ..farmageddon import rules"),
    ],
)
def test_a_breach_would_be_seen(module, line):
    assert not all(
        points_down(module, name) and keeps_to_its_game(module, name) for name in imported_by(line)
    )


def test_a_reach_into_the_library_would_be_seen():
    assert not is_offered("gourdian.model.state.as_moves")
    assert private_attributes("self._own = state._timeline") == ["state._timeline"]
