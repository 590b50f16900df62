"""The learned value function and its training."""

include "learn/features.pxi"
include "learn/network.pxi"
include "learn/trainer.pxi"
