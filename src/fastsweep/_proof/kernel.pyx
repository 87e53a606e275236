"""The search for a proof, put together from its parts. prover.pxi gives the idea."""

cimport numpy as cnp

cnp.import_array()

include "heap.pxi"
include "state.pxi"
include "trials.pxi"
include "quick_steps.pxi"
include "hard_steps.pxi"
include "pruning.pxi"
include "prover.pxi"
