"""Compiles the Cython core. Everything else about the package is in pyproject.toml.

A build with another compiler can import this file, and call `translate` for the C sources.
"""

import os
import runpy
import subprocess
from enum import EnumType
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE_ROOT = Path("ext")
PACKAGE = SOURCE_ROOT / "gourdian_ext"
MODULES = sorted(PACKAGE.glob("*.pyx"))
ENUM_FILES = sorted(PACKAGE.glob("enums/[a-z]*.py"))
SANITIZED = os.environ.get("GOURDIAN_SANITIZE") == "1"  # see .ci/sanitize

DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,  # plain built-in functions, which are smaller
    "boundscheck": SANITIZED,
    "cdivision": True,
    "embedsignature": True,  # for .ci/stubtest
    "embedsignature.format": "clinic",
    "emit_code_comments": False,
    "initializedcheck": SANITIZED,
    "wraparound": False,
}

# Python's own flags include -fwrapv, which hinders the optimising of loops. Games cast State to their own
# structs, hence no strict aliasing. Nothing here may assume AVX: learn/kernels.h picks vector instructions
# at run time.
GCC_STYLE_FLAGS = [
    "-O3",
    "-g0",
    "-fno-wrapv",
    "-fno-strict-aliasing",
    "-fno-math-errno",
    "-fno-trapping-math",
]
# Each is used if the compiler takes it.
OPTIONAL_FLAGS = ["-mpopcnt"]
SANITIZER_FLAGS = [
    "-O1",
    "-g1",
    "-fsanitize=address,undefined,float-cast-overflow",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
]


def translate(folder: Path, force: bool = False) -> dict[str, str]:
    """Write each module's C into `folder`, unless it is up to date. Returns the files by module name."""
    for source in ENUM_FILES:
        declare_enums(source, folder)
    translated = cythonize(
        [extension_for(source) for source in MODULES],
        include_path=[str(SOURCE_ROOT), str(folder)],
        build_dir=str(folder),
        compiler_directives=DIRECTIVES,
        force=force,
        quiet=True,
    )
    return {extension.name: extension.sources[0] for extension in translated}


class Build(build_ext):
    def build_extensions(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        c_files, flags = translate(Path(self.build_temp, "generated"), self.force), self._flags()
        for extension in self.extensions:
            extension.sources = [c_files[extension.name]]
            extension.extra_compile_args = flags
            extension.libraries = [] if self.compiler.compiler_type == "msvc" else ["m"]
            extension.extra_link_args = SANITIZER_FLAGS if SANITIZED else []
        super().build_extensions()

    def _flags(self) -> list[str]:
        if self.compiler.compiler_type == "msvc":
            return ["/O2"]
        flags = GCC_STYLE_FLAGS + [flag for flag in OPTIONAL_FLAGS if self._accepts(flag)]
        return flags + SANITIZER_FLAGS if SANITIZED else flags

    def _accepts(self, flag: str) -> bool:
        """Found by trying it, since a name says little: Apple's `gcc` is clang, and `cc` may be either."""
        probe = Path(self.build_temp, "probe.c")
        probe.write_text("int probe(void) { return 0; }\n")
        command = [*self.compiler.compiler_so, "-Werror", flag, "-c", probe, "-o", probe.with_suffix(".o")]
        return subprocess.run(command, capture_output=True).returncode == 0


def declare_enums(source: Path, folder: Path) -> None:
    """Write the .pxd of a Python module of enums. C's enums share their names, so each needs its own file."""
    contract = folder / source.relative_to(SOURCE_ROOT).with_suffix(".pxd")
    contract.parent.mkdir(parents=True, exist_ok=True)
    cimports = []
    for name, enum in runpy.run_path(str(source)).items():
        if isinstance(enum, EnumType) and len(enum):
            members = "".join(f"    {member.name} = {member.value}\n" for member in enum)
            write_if_changed(folder / f"{source.stem}_{name}.pxd", f"cdef enum {name}:\n{members}")
            cimports.append(f"from {source.stem}_{name} cimport {name}\n")
    write_if_changed(contract, "".join(cimports))


def write_if_changed(path: Path, text: str) -> None:
    """A file's time decides what is built again."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def extension_for(source: Path) -> Extension:
    return Extension(
        f"{PACKAGE.name}.{source.stem}",
        [source.as_posix()],
        include_dirs=[str(SOURCE_ROOT)],
        depends=["setup.py", *(header.as_posix() for header in PACKAGE.rglob("*.h"))],
    )


if __name__ == "__main__":
    setup(cmdclass={"build_ext": Build}, ext_modules=[extension_for(source) for source in MODULES])
