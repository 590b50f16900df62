"""Digests of what a bot is made of, by which a match file knows that it has been edited."""

import ast
import hashlib
import inspect
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import resolve_name
from pathlib import Path

import numpy as np

_DIGITS = 16


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGITS]


def of_files(paths: Iterable[tuple[str, str | Path]]) -> dict[str, str]:
    """Each pair is a name and a path. Paths that lead to no readable file are left out."""
    digests = {}
    for name, path in paths:
        if os.path.isfile(path):  # noqa: PTH113 (never raises)
            with suppress(OSError), Path(path).open("rb") as stream:
                digests[f"the file {name}"] = hashlib.file_digest(stream, "sha256").hexdigest()[:_DIGITS]
    return digests


def of_class(kind: type) -> dict[str, str]:
    """For a class in the running script or notebook only its methods count, so the rest of the script may
    be edited. Bases from installed libraries, which may be huge, do not count."""
    digests: dict[str, str] = {}
    for ancestor in kind.__mro__:
        if ancestor.__module__ != "__main__":
            digests |= of_module(ancestor.__module__, if_installed=ancestor is kind)
            continue
        for name, method in vars(ancestor).items():
            with suppress(OSError, TypeError):  # it is no function, or was typed at a prompt
                digests[f"the method {ancestor.__name__}.{name}"] = digest(inspect.getsource(method).encode())
    return digests


def of_attributes(bot: object) -> dict[str, str]:
    """Plain values and arrays are digested by their contents, and anything else by the name of its type."""

    def stand_in(value: object) -> str:
        is_array = isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject
        return digest(np.asarray(value).tobytes()) if is_array else type(value).__name__

    digests = {}
    for name, value in getattr(bot, "__dict__", {}).items():
        with suppress(RecursionError, ValueError):  # it refers to itself
            text = json.dumps(value, default=stand_in, skipkeys=True)
            digests[f"the attribute {name}"] = digest(text.encode())
    return digests


def of_module(name: str, if_installed: bool = True) -> dict[str, str]:
    """Its file, and those of its own project that it imports, even indirectly or inside a function."""
    top, file = name.partition(".")[0], getattr(sys.modules.get(name), "__file__", None)
    if file is None or top in sys.stdlib_module_names:
        return {}
    path = Path(file).absolute()
    depth = name.count(".") + (path.stem == "__init__")
    root = path.parents[min(depth, len(path.parents) - 1)]
    is_installed = root.name in ("site-packages", "dist-packages")
    found, waiting = set(), [path] if if_installed or not is_installed else []
    while waiting:
        if (path := waiting.pop()) not in found and path.is_file():
            found.add(path)
            for module in _imported_by(path, ".".join(path.relative_to(root).parts[:-1])):
                parts = module.split(".")
                if parts[0] == top or not (is_installed or parts[0].startswith("gourdian")):
                    waiting += [root.joinpath(*parts[: n + 1], "__init__.py") for n in range(len(parts))]
                    waiting.append(root.joinpath(*parts).with_suffix(".py"))
    return of_files((path.relative_to(root).as_posix(), path) for path in sorted(found))


def _imported_by(path: Path, package: str) -> Iterator[str]:
    """Every dotted name that the file imports. Some may be attributes, not modules."""
    with suppress(ImportError, OSError, SyntaxError, ValueError):  # such as a compiled module
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield (module := resolve_name("." * node.level + (node.module or ""), package))
                yield from (f"{module}.{alias.name}" for alias in node.names)
