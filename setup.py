"""Compile every .pyx file under src/. Everything else is in pyproject.toml.

FASTSWEEP_CHECKED=1 turns Cython's checks back on and adds assertions, AddressSanitizer and UBSan.
"""

import os
import sys
import sysconfig
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("FASTSWEEP_CHECKED") == "1"
BUILD = "build/checked" if CHECKED else "build/release"
COMPILED = f"{BUILD}/lib{sysconfig.get_config_var('EXT_SUFFIX')}.d"  # one folder for each Python
JOBS = os.cpu_count() or 1
# Cython's support code for memoryviews and functions goes into this module, once. A copy in every
# module would take longer to compile than all our own code.
SHARED = "fastsweep._core._cyutility"

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "freethreading_compatible": True,
    "show_performance_hints": not CHECKED,  # they would advise against every bounds check
}

MACROS = [("NPY_NO_DEPRECATED_API", "NPY_1_7_API_VERSION"), ("FS_CHECKED", str(int(CHECKED)))]

if sys.platform == "win32":
    COMPILE, LINK = ["/O2"], []
elif CHECKED:
    LINK = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    COMPILE = ["-Og", "-g1", "-fno-wrapv", "-ffp-contract=off", *LINK]
else:
    # No fused multiply-add: the player compares doubles, and must move alike on every CPU.
    COMPILE, LINK = ["-O3", "-g0", "-ffp-contract=off"], []


class BuildExtensions(build_ext):
    """Runs Cython only when compiling, so that an sdist holds the .pyx files and no C."""

    def run(self):
        given = self.build_lib
        if self.inplace:
            # pip gives an editable install a temporary directory, where nothing would be reused.
            self.build_lib = COMPILED
        super().run()
        self.build_lib = given

    def build_extensions(self):
        sources = {module.name: module.sources for module in translate(self.extensions)}
        for module in self.extensions:
            module.sources = sources[module.name]
        # Some Pythons pass on their own library directory, which has no place in a wheel.
        linker = getattr(self.compiler, "linker_so", [])
        linker[:] = [flag for flag in linker if not flag.startswith("-Wl,-rpath,")]
        super().build_extensions()


def translate(modules, folder=BUILD, **options):
    """Write the C files that are out of date, and return the modules with those for sources."""
    return cythonize(
        list(modules),
        build_dir=folder,
        include_path=["src"],
        compiler_directives=DIRECTIVES,
        nthreads=JOBS,
        shared_utility_qualified_name=SHARED,
        **options,
    )


def extensions():
    yield extension(SHARED, [])  # Cython writes its source
    for source in sorted(Path("src").rglob("*.pyx")):
        name = ".".join(source.relative_to("src").with_suffix("").parts)
        yield extension(name, [source.as_posix()])


def extension(name, sources):
    return Extension(
        name,
        sources,
        include_dirs=["src/fastsweep/_core", numpy.get_include()],
        define_macros=MACROS,
        depends=[header.as_posix() for header in Path("src").rglob("*.h")],
        extra_compile_args=COMPILE,
        extra_link_args=LINK,
    )


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        ext_modules=list(extensions()),
        cmdclass={"build_ext": BuildExtensions},
        options={
            "build": {"build_base": BUILD, "build_platlib": COMPILED},
            "build_ext": {"parallel": JOBS},
        },
    )
