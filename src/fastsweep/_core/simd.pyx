"""Chooses the vector path, once, at import."""

import os


cdef extern from "simd.h":
    const char* FS_COMPILER
    Vector fs_choose(bint portable)


cdef str wanted = os.environ.get("FASTSWEEP_SIMD", "").strip().lower()
vector = fs_choose(wanted == "portable")

COMPILER = FS_COMPILER.decode().strip()
PATH = "avx2" if vector.avx2 else "portable"

if wanted not in ("", PATH):
    raise ImportError(
        f"FASTSWEEP_SIMD is {wanted!r}, which this machine cannot run; "
        f"unset it to get {PATH!r}, or set it to 'portable'"
    )
