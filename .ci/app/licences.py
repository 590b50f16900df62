"""One text with the licence of everything that the app bundles, taken from the packages themselves."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import packages

ABOUT_PYODIDE = """\
Its source is at https://github.com/pyodide/pyodide. It includes SQLite, which is in the public domain.
The notices of the code that Python itself incorporates are at https://docs.python.org/3/license.html."""

# Pyodide links these in. The toolchain has the same projects, as conda packages with their licences.
LINKED = {
    "python": "Python",
    "emscripten": "Emscripten",
    "libffi": "libffi",
    "libexpat": "Expat",
    "libmpdec": "mpdecimal",
    "libzlib": "zlib",
    "bzip2": "bzip2",
    "liblzma": "liblzma",
    "zstd": "Zstandard",
}


def licences(project: Path, wheels: Sequence[Path], cache: Path) -> str:
    return "\n\n".join(
        f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in _each(project, wheels, cache)
    )


def _each(project: Path, wheels: Sequence[Path], cache: Path) -> Iterator[tuple[str, str]]:
    standard = packages.from_npm(cache, packages.LICENCE_TEXTS) / "licenses"
    mozilla, apache = (
        json.loads(_read(standard / f"{name}.json"))["licenseText"] for name in ("MPL-2.0", "Apache-2.0")
    )
    yield "Gourdian", _read(project / "LICENSE")
    yield packages.PYODIDE, f"{ABOUT_PYODIDE}\n\n{mozilla}"
    for pin in packages.PORTED_INTO_PYODIDE:
        yield f"{pin.partition('@')[0]}, in Pyodide", _read(packages.from_npm(cache, pin) / "LICENSE")
    toolchain = Path(sys.prefix)
    for package, title in LINKED.items():
        (record,) = (toolchain / "conda-meta").glob(f"{package}-[0-9]*.json")
        folder = Path(json.loads(_read(record))["extracted_package_dir"], "info", "licenses")
        yield f"{title}, in Pyodide", _texts_in(folder)
    (musl,) = toolchain.glob("lib/emscripten-*/system/lib/libc/musl/COPYRIGHT")
    yield "musl, in Pyodide", _read(musl)
    yield "HACL* and LLVM's runtime libraries, in Pyodide", apache
    for wheel in wheels:
        (folder,) = wheel.glob("*.dist-info")
        yield wheel.name.replace("==", " "), _texts_in(folder)


def _texts_in(folder: Path) -> str:
    named = (
        path for path in folder.rglob("*") if any(word in path.name.upper() for word in ("LICEN", "COPY"))
    )
    texts = [_read(path) for path in sorted(named) if path.is_file()]
    if not texts:
        raise FileNotFoundError(f"{folder} holds no licence")
    return "\n\n".join(texts)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
