include "simd.pxd"
include "interrupts.pxd"
include "call_lock.pxd"
