"""What the kernels share at run time: the vector path, Ctrl-C, and the lock on a call."""

include "simd.pxi"
include "interrupts.pxi"
include "call_lock.pxi"
