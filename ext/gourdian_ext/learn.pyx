"""The learned value function and its training."""

include "learn/features.pxi"
include "learn/kernels.pxi"
include "learn/weights.pxi"
include "learn/network.pxi"
include "learn/gradient.pxi"
include "learn/trainer.pxi"
include "learn/encoder.pxi"
