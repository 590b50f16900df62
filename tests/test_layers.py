"""Imports and cimports point down one step only, and shared code knows no game."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = {"cli": "gourdian_cli", "solver": "gourdian", "ext": "gourdian_ext"}
GAMES = {"pumpkin", "farmageddon"}

FROM_IMPORT = re.compile(r"^\s*from\s+([\w.]+)\s+c?import\s+(\([^)]*\)|.*)", re.MULTILINE)
PLAIN_IMPORT = re.compile(r"^\s*c?import\s+(.*)", re.MULTILINE)
HEADER = re.compile(r'extern from "([\w/]+)\.h"')


def imported_by(text):
    """Dotted names. Cython has no syntax tree to ask, so this reads the text."""
    names = [
        f"{module}.{name}"
        for module, listed in FROM_IMPORT.findall(text)
        for name in re.findall(r"\w+", re.sub("#.*", "", listed))
    ]
    names += [name for listed in PLAIN_IMPORT.findall(text) for name in re.findall(r"[\w.]+", listed)]
    return names + [header.replace("/", ".") for header in HEADER.findall(text)]


def is_allowed(module, name):
    (package, folder, *_), (target, *inside) = module.split("."), name.split(".")
    order = list(LAYERS.values())
    if target not in order:
        return target not in ("", "tests", "fuzz", "benchmarks")  # a relative import would escape this check
    if order.index(target) - order.index(package) not in (0, 1):
        return False
    knows_only_its_folder = package == "gourdian_ext" or folder in GAMES
    return not (knows_only_its_folder and set(inside[:1]) & GAMES - {folder})


@pytest.mark.parametrize("root", LAYERS)
def test_every_import_is_allowed(root):
    imports = [
        (".".join(path.relative_to(ROOT / root).with_suffix("").parts), name)
        for path in (ROOT / root / LAYERS[root]).rglob("*")
        if path.suffix in (".py", ".pyi", ".pyx", ".pxd")
        for name in imported_by(path.read_text(encoding="utf-8"))
    ]
    assert imports
    assert [pair for pair in imports if not is_allowed(*pair)] == []


@pytest.mark.parametrize(
    ("module", "line"),
    [
        ("gourdian_cli.main", "import os, gourdian_ext.core"),
        ("gourdian.state", "    from gourdian_cli import main"),
        ("gourdian_ext.core.game", "from gourdian.errors import shown"),
        ("gourdian_ext.search.ismcts", "from gourdian_ext.pumpkin.table cimport Table"),
        ("gourdian_ext.learn.network", "from gourdian_ext cimport (\n    core,\n    farmageddon,\n)"),
        ("gourdian.farmageddon.rules", "from gourdian_ext.pumpkin import exchange"),
        ("gourdian.pumpkin.rules", "from ..farmageddon import rules"),
    ],
)
def test_a_breach_would_be_seen(module, line):
    assert not all(is_allowed(module, name) for name in imported_by(line))
