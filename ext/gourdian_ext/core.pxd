# The contract of `core`: all that other compiled modules may cimport from it.

include "core/machine.pxd"
include "core/rng.pxd"
include "core/game.pxd"
include "core/timeline.pxd"
