include "flood.pxd"
include "grid.pxd"
