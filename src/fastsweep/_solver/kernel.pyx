"""The solver, put together from its parts in the order that a view passes through them."""

cimport numpy as cnp

cnp.import_array()

include "index_set.pxi"
include "position.pxi"
include "pairs.pxi"
include "loader.pxi"
include "frontier.pxi"
include "keys.pxi"
include "graph.pxi"
include "counter.pxi"
include "forced.pxi"
include "groups.pxi"
include "workspace.pxi"
include "queries.pxi"
include "sampler.pxi"
