"""Compiles the Cython modules to WebAssembly, by running the project's own setup.py with Emscripten."""

import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

# Emscripten turns the SSE2 intrinsics that the engine uses into single WebAssembly instructions.
COMPILER_FLAGS = "-DNDEBUG -fPIC -fvisibility=hidden -msimd128 -msse2"
# The link is not optimised, since conda-forge's Binaryen is too old for the flags that Emscripten gives it.
LINKER = "emcc -shared -sSIDE_MODULE=1 -O0 -Wl,--strip-debug"


def compile_extensions(project: Path, pyodide: Path, cache: Path) -> dict[str, bytes]:
    """The modules, by their paths among the installed packages. Only what has changed is compiled again."""
    target = _build_variables(pyodide)
    sources = [project / "setup.py", *(project / "ext").glob("gourdian_ext/**/*")]
    wanted = (".py", ".pyx", ".pxi", ".pxd", ".h")
    files = {path.relative_to(project): path.read_bytes() for path in sources if path.suffix in wanted}
    # With other flags or headers, setup.py must seem new, since every module depends on it.
    files[Path("setup.py")] += f"# {COMPILER_FLAGS} {LINKER} {pyodide}\n".encode()
    _mirror(files, cache / "source")
    _mirror(_headers(target), cache / "include")
    environment = os.environ | {
        "CC": "emcc",
        "CFLAGS": f"{COMPILER_FLAGS} -I../include",
        "CPPFLAGS": "",
        "LDFLAGS": "",
        "LDSHARED": LINKER,
        "SETUPTOOLS_EXT_SUFFIX": target["EXT_SUFFIX"],
        "GOURDIAN_SANITIZE": "0",
    }
    command = [
        sys.executable,
        "setup.py",
        "--quiet",
        "build_ext",
        "--build-lib=../lib",
        "--build-temp=../objects",
    ]
    subprocess.run(command, cwd=cache / "source", env=environment, check=True)
    modules = [
        path.relative_to("ext").with_suffix(target["EXT_SUFFIX"]) for path in files if path.suffix == ".pyx"
    ]
    return {module.as_posix(): (cache / "lib" / module).read_bytes() for module in modules}


def _build_variables(pyodide: Path) -> dict[str, Any]:
    """What `sysconfig.get_config_vars()` gives inside Pyodide."""
    module: dict[str, Any] = {}
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as library:
        exec(library.read("_sysconfigdata__emscripten_wasm32-emscripten.py"), module)
    return dict(module["build_time_vars"])


def _headers(target: Mapping[str, Any]) -> dict[Path, bytes]:
    """This Python's headers with the target's pyconfig.h, since Pyodide's package has no headers."""
    folder = Path(sysconfig.get_path("include"))
    headers = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.h")}
    macros = dict.fromkeys(re.findall(r"#\s*(?:define|undef) (\w+)", headers[Path("pyconfig.h")].decode()))
    lines = ["#pragma once", "#define _GNU_SOURCE 1"]
    lines += [f"#define {macro} {target[macro]}" for macro in macros if target.get(macro)]
    return headers | {Path("pyconfig.h"): "\n".join([*lines, ""]).encode()}


def _mirror(files: Mapping[Path, bytes], folder: Path) -> None:
    """A file's time changes only with its contents, so that any checkout can share the cache."""
    for path in list(folder.rglob("*")):
        if path.is_file() and path.relative_to(folder) not in files:
            path.unlink()
    for name, contents in files.items():
        path = folder / name
        if not path.exists() or path.read_bytes() != contents:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)
