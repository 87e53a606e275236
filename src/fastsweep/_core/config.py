"""What was built, and what is running."""

import platform

import numpy as np

from fastsweep._core import VERSION
from fastsweep._core.kernel import COMPILER, PATH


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
    print(f"compiler: {COMPILER}")
    print(f"vector path: {PATH}")
