"""Chooses the vector path, once, at import."""

import os

cdef extern from "paths/paths.h":
    const char* FS_COMPILER
    enum:
        FS_MOST_PATHS
    int fs_list_paths(Vector* paths)


cdef Vector paths[FS_MOST_PATHS]
cdef str wanted = os.environ.get("FASTSWEEP_SIMD", "").strip().lower()


cdef tuple list_paths():
    """The names of the paths that this CPU runs, the fastest first."""
    return tuple([paths[i].name.decode() for i in range(fs_list_paths(paths))])


COMPILER = FS_COMPILER.decode().strip()
PATHS = list_paths()
PATH = wanted or PATHS[0]

if PATH not in PATHS:
    raise ImportError(
        f"FASTSWEEP_SIMD is {wanted!r}, which this machine cannot run; "
        f"unset it to get {PATHS[0]!r}, or set it to {' or '.join(map(repr, PATHS))}"
    )
vector = paths[<int>PATHS.index(PATH)]
