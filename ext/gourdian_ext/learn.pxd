# The contract of `learn`: all that other compiled modules may cimport from it.

include "learn/kernels.pxd"
include "learn/features.pxd"
