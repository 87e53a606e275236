"""What the kernels share at run time: the vector path, the check for Ctrl-C, and `CallLock`."""

include "simd.pxi"
include "interrupts.pxi"
include "call_lock.pxi"
