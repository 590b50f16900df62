# The contract of `learn`: all that other compiled modules may cimport from it.

include "learn/features.pxd"
include "learn/encoder.pxd"
