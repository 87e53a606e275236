include "logic_player.pxd"
include "repair.pxd"
include "guesses.pxd"
include "dealer.pxd"
