"""The games of a batch, and the loops that move them."""

cimport numpy as cnp

cnp.import_array()

include "planes.pxi"
include "worker.pxi"
include "batch_state.pxi"
include "check_games.pxi"
