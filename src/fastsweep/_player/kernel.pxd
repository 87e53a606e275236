include "survey.pxd"
include "features.pxd"
include "endgame.pxd"
include "player.pxd"
