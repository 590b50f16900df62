"""Compiles the Cython core. Everything else about the package is in pyproject.toml."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE_ROOT = Path("ext")
SANITIZED = os.environ.get("GOURDIAN_SANITIZE") == "1"  # see .ci/sanitize

# Python's own flags include -fwrapv, which with gcc's unroll-and-jam makes the network's loops ten times
# slower. Games cast State to their own structs, hence no strict aliasing. Nothing here may assume AVX:
# learn/kernels.h picks vector instructions at run time.
GCC_STYLE_FLAGS = [
    "-O3",
    "-g0",
    "-fno-wrapv",
    "-fno-strict-aliasing",
    "-fno-math-errno",
    "-fno-trapping-math",
]
SANITIZER_FLAGS = [
    "-O1",
    "-g1",
    "-fsanitize=address,undefined,float-cast-overflow",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
]


class TunedBuild(build_ext):
    """Adds the flags that suit the compiler in use, and compiles on every core."""

    def build_extensions(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        for extension in self.extensions:
            extension.extra_compile_args += self._flags()
            extension.extra_link_args += SANITIZER_FLAGS if SANITIZED else []
        super().build_extensions()

    def _flags(self) -> list[str]:
        if self.compiler.compiler_type == "msvc":
            return ["/O2"]
        flags = list(GCC_STYLE_FLAGS)
        if "gcc" in Path(self.compiler.compiler_so[0]).name:
            flags.append("-fno-loop-unroll-and-jam")
        if sysconfig.get_platform().endswith("x86_64"):
            flags.append("-mpopcnt")
        return flags + SANITIZER_FLAGS if SANITIZED else flags


def extension_for(source: Path) -> Extension:
    return Extension(
        ".".join(source.relative_to(SOURCE_ROOT).with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[str(SOURCE_ROOT)],
        depends=[header.as_posix() for header in SOURCE_ROOT.rglob("*.h")],
    )


setup(
    cmdclass={"build_ext": TunedBuild},
    ext_modules=cythonize(
        [extension_for(source) for source in sorted(SOURCE_ROOT.rglob("*.pyx"))],
        include_path=[str(SOURCE_ROOT)],
        build_dir="build/sanitized/cython" if SANITIZED else "build/cython",
        nthreads=(os.cpu_count() or 0) if SANITIZED else 0,
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "boundscheck": SANITIZED,
            "cdivision": True,
            "initializedcheck": SANITIZED,
            "wraparound": False,
        },
    ),
)
