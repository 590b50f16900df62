# The contract of `search`: all that other compiled modules may cimport from it.

include "search/budget.pxd"
include "search/policy.pxd"
include "search/evaluator.pxd"
include "search/proofs.pxd"
