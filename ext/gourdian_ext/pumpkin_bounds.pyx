"""Proofs for solitaire Pumpkin Patch: the exact solver, and easier games whose values bound the real one's.

docs/bounds.md has the arguments. Only the order in which moves are tried may rest on anything learned.
"""

include "pumpkin_bounds/known_draws.pxi"
include "pumpkin_bounds/prospects.pxi"
include "pumpkin_bounds/census.pxi"
include "pumpkin_bounds/counting.pxi"
include "pumpkin_bounds/counts.pxi"
include "pumpkin_bounds/credits.pxi"
include "pumpkin_bounds/relaxed.pxi"
include "pumpkin_bounds/ceilings.pxi"
include "pumpkin_bounds/superposed.pxi"
include "pumpkin_bounds/score_caps.pxi"
include "pumpkin_bounds/chains.pxi"
include "pumpkin_bounds/gains.pxi"
include "pumpkin_bounds/expected.pxi"
include "pumpkin_bounds/perfect_information.pxi"
include "pumpkin_bounds/count_graph.pxi"
include "pumpkin_bounds/real_chance.pxi"
include "pumpkin_bounds/keys.pxi"
include "pumpkin_bounds/solver.pxi"
