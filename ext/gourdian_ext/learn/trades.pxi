# The trades that are made in self-play.
#
# From network.pxi: Network.

from libc.math cimport INFINITY

from gourdian_ext.core cimport MAX_MOVES, Game, Move, State, copy_state, make_traded


cdef bint make_best_trade(
    Game game, Network network, const State* state, const double* values, bint is_forced, State* traded
) noexcept nogil:
    """Returns whether there is one. `values` are each seat's now.

    A free trade is the mover's best among those that the other seat takes, if it gains a unit. A forced one
    is that whose less willing side gains most, or loses least: such trades include the misjudged ones."""
    cdef Move offers[MAX_MOVES]
    cdef State taken
    cdef double gain, others_gain, least = -INFINITY if is_forced else network.unit, best = least
    cdef int i, other, seat = game.mover(state)
    for i in range(game.search_moves(state, offers)):
        other = make_traded(game, &taken, state, offers[i]) if game.is_long_shot(offers[i]) else -1
        if other < 0:
            continue
        gain = network.value(&taken, seat) - values[seat]
        if gain > best:
            others_gain = network.value(&taken, other) - values[other]
            gain = min(gain, others_gain) if is_forced else gain if others_gain > 0 else least
        if gain > best:
            best = gain
            copy_state(game, traded, &taken)
    return best > least
