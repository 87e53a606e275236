"""The player, put together from its parts. player.pxi has the order of its steps."""

cimport numpy as cnp

cnp.import_array()

include "survey.pxi"
include "fifty_fifty.pxi"
include "features.pxi"
include "followup.pxi"
include "inputs.pxi"
include "network.pxi"
include "endgame.pxi"
include "player.pxi"
include "adviser.pxi"
include "judging.pxi"
