# The contract of `pumpkin`: all that other compiled modules may cimport from it.

include "pumpkin/rules.pxd"
include "pumpkin/hand.pxd"
include "pumpkin/patch.pxd"
include "pumpkin/crows.pxd"
include "pumpkin/table.pxd"
include "pumpkin/moves.pxd"
include "pumpkin/scoring.pxd"
include "pumpkin/census.pxd"
include "pumpkin/scarecrow.pxd"
include "pumpkin/game.pxd"
