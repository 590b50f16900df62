"""Compiles the Cython core. Everything else about the package is in pyproject.toml."""

import gc
import os
import re
import runpy
import subprocess
from copy import copy
from enum import EnumType
from pathlib import Path
from threading import Lock

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE_ROOT = Path("ext")
PACKAGE = SOURCE_ROOT / "gourdian_ext"
ENUM_FILES = sorted(PACKAGE.glob("enums/[a-z]*.py"))
SANITIZED = os.environ.get("GOURDIAN_SANITIZE") == "1"  # see .ci/sanitize

DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,  # plain built-in functions are less to compile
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

# Most of what Cython writes is glue to Python, which takes long to optimise and gains little by it. This
# finds the start of each function but the cdef ones (`__pyx_f_`) and the small helpers that they may inline.
# So `def` functions are not optimised, and a loop that must be fast belongs in a `cdef` function.
GLUE = re.compile(r"^(?=static (?!CYTHON_INLINE)[\w *]*\b__[pP]yx_(?!f_)\w+\()", re.MULTILINE)
# The first that the compiler takes is used: gcc's, clang's, or none.
GLUE_ATTRIBUTES = ['__attribute__((optimize("O0")))', "__attribute__((optnone))"]


class PipelinedBuild(build_ext):
    """Cython translates one module after another, since it takes a second to start, and meanwhile the other
    cores compile what it has finished."""

    _translating = Lock()

    def build_extensions(self) -> None:
        self.parallel = self.parallel or (os.cpu_count() or 1) + 1
        gc.disable()  # Cython makes millions of objects, and keeps most of them
        self.generated = Path(self.build_temp, "generated")
        for source in ENUM_FILES:
            declare_enums(source, self.generated)
        flags = self._flags()
        for extension in self.extensions:
            extension.extra_compile_args = flags
            extension.libraries = [] if self.compiler.compiler_type == "msvc" else ["m"]
            extension.extra_link_args = SANITIZER_FLAGS if SANITIZED else []
        super().build_extensions()
        gc.freeze()  # or Python would go through them all as it exits

    def build_extension(self, extension: Extension) -> None:
        with self._translating:
            (translated,) = cythonize(
                extension,
                include_path=[str(SOURCE_ROOT), str(self.generated)],
                build_dir=str(self.generated),
                compiler_directives=DIRECTIVES,
                force=self.force,
                quiet=True,
            )
        in_c = copy(extension)  # setuptools has marked `extension` in ways that `translated` lacks
        in_c.sources = [mark_glue(Path(source), Path(self.build_temp)) for source in translated.sources]
        super().build_extension(in_c)

    def _flags(self) -> list[str]:
        if self.compiler.compiler_type == "msvc":
            return ["/O2", "/DGOURDIAN_GLUE="]
        flags = GCC_STYLE_FLAGS + [flag for flag in OPTIONAL_FLAGS if self._accepts(flag)]
        definitions = (f"-DGOURDIAN_GLUE={attribute}" for attribute in GLUE_ATTRIBUTES)
        flags.append(next(filter(self._accepts, definitions), "-DGOURDIAN_GLUE="))
        return flags + SANITIZER_FLAGS if SANITIZED else flags

    def _accepts(self, flag: str) -> bool:
        """Found by trying it, since a name says little: Apple's `gcc` is clang, and `cc` may be either."""
        probe = self.generated / "probe.c"
        probe.write_text("#ifdef GOURDIAN_GLUE\nGOURDIAN_GLUE\n#endif\nint probe(void) { return 0; }\n")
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


def mark_glue(source: Path, folder: Path) -> str:
    """A copy of a translation in which the glue is marked as not worth optimising."""
    marked = folder / source.name
    write_if_changed(marked, GLUE.sub("GOURDIAN_GLUE ", source.read_text(encoding="utf-8")))
    return str(marked)


def length_of(source: Path) -> int:
    return sum(path.stat().st_size for path in source.with_suffix("").glob("*.pxi"))


setup(
    cmdclass={"build_ext": PipelinedBuild},
    # The longest go first, so that the cores finish together.
    ext_modules=[extension_for(path) for path in sorted(PACKAGE.glob("*.pyx"), key=length_of, reverse=True)],
)
