include "logic_player.pxd"
include "repair.pxd"
include "dealer.pxd"
