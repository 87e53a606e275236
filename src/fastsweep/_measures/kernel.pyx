"""3BV and ZiNi."""

cimport numpy as cnp

cnp.import_array()

include "bbbv.pxi"
include "ranking.pxi"
include "zini.pxi"
