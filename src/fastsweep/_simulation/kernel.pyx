"""Whole games in compiled code: by a built-in player, or as far as logic goes."""

cimport numpy as cnp

cnp.import_array()

include "autoplay.pxi"
include "assistant.pxi"
