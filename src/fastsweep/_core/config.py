"""What was built, and what is running."""

import platform

import numpy as np

from fastsweep._core import simd

VERSION = "1.1.0"


def show_config() -> None:
    """Print the version, the compiler and the vector path in use.

    The path is avx2, sse, neon or portable. The environment variable FASTSWEEP_SIMD chooses another
    than the fastest.

    Examples
    --------
    >>> fs.show_config()
    fastsweep ...
    vector path: ...
    """
    print(f"fastsweep {VERSION}")
    print(f"python: {platform.python_version()} on {platform.system()} {platform.machine()}")
    print(f"numpy: {np.__version__}")
    print(f"compiler: {simd.COMPILER}")
    print(f"vector path: {simd.PATH}")
