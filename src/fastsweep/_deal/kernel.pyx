"""The dealer, the play by logic that no-guess boards need, and the rules for guesses."""

cimport numpy as cnp

cnp.import_array()

include "logic_player.pxi"
include "bit_player.pxi"
include "repair.pxi"
include "four.pxi"
include "guesses.pxi"
include "dealer.pxi"
include "solvable.pxi"
