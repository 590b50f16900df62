"""The game interface, and what every game and search shares."""

include "core/game.pxi"
include "core/timeline.pxi"
include "core/microbenchmarks.pxi"
