include "planes.pxd"
include "worker.pxd"
include "batch_state.pxd"
