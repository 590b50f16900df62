"""Packs Python, its libraries and Gourdian into the few files that the worker downloads.

Modules go as bytecode with no source, since compiling them would take a phone most of ten seconds.
"""

import importlib.util
import json
import marshal
import warnings
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

Files = dict[str, bytes]

# Parts that nothing in the app imports, by the path that they start with.
UNUSED = """
    _pyrepl/ dbm/ http/ multiprocessing/ sqlite3/ unittest/ wsgiref/ xml/ xmlrpc/ zoneinfo/ email/
    urllib/request.
    bdb. doctest. ftplib. imaplib. mailbox. optparse. pdb. pickletools. poplib. pydoc. smtplib.
    numpy/_pyinstaller/ numpy/f2py/ numpy/fft/ numpy/polynomial/ numpy/testing/
    numpy/conftest. numpy/_core/include/ numpy/random/_examples/ numpy/linalg/lapack_lite.
    numpy/_core/_simd. numpy/_core/_multiarray_tests. numpy/_core/_umath_tests. numpy/_core/_rational_tests.
    numpy/_core/_operand_flag_tests. numpy/_core/_struct_ufunc_tests. numpy/_core/_reduction_loop_tests.
""".split()  # noqa: SIM905


def standard_library(pyodide: Path) -> Files:
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist() if _is_used_code(name)}
    return _compiled(files, keep_docstrings=False)


def installed(wheels: Iterable[Path]) -> Files:
    paths = {path.relative_to(wheel).as_posix(): path for wheel in wheels for path in wheel.rglob("*")}
    files = {
        name: path.read_bytes() for name, path in paths.items() if _is_used_code(name) and path.is_file()
    }
    return _compiled(files, keep_docstrings=False)


def own_packages(project: Path) -> Files:
    """Their code and their data, but for what setup.py compiles."""
    files = {}
    for package in ("cli/gourdian_app", "solver/gourdian", "ext/gourdian_ext"):
        for path in (project / package).rglob("*"):
            is_hidden = any(part.startswith((".", "__pycache__")) for part in path.relative_to(project).parts)
            is_wanted = path.suffix == ".py" or (not package.startswith("ext") and path.suffix != ".pyi")
            if path.is_file() and is_wanted and not is_hidden:
                files[path.relative_to((project / package).parent).as_posix()] = path.read_bytes()
    return _compiled(files, keep_docstrings=True)


def bundle(files: Mapping[str, bytes]) -> bytes:
    """As `filesIn` of the worker's downloads.js reads it."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names])
    return b"".join([index.encode(), b"\n", *(files[name] for name in names)])


def _is_used_code(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix in (".py", ".so") and "tests" not in path.parts and not name.startswith(tuple(UNUSED))


def _compiled(files: Mapping[str, bytes], *, keep_docstrings: bool) -> Files:
    """Assertions go with the docstrings."""
    compiled = {name: contents for name, contents in files.items() if not name.endswith(".py")}
    for name in sorted(files.keys() - compiled.keys()):
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            code = compile(files[name], name, "exec", dont_inherit=True, optimize=0 if keep_docstrings else 2)
        compiled[f"{name}c"] = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    return compiled
