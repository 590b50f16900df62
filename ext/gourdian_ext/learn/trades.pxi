# The trades that are made in self-play.
#
# From network.pxi: Network.

from libc.math cimport INFINITY

from gourdian_ext.core cimport MAX_MOVES, Game, Move, State, copy_state, make_child


cdef bint make_closest_trade(
    Game game, Network network, const State* state, const double* values, State* traded
) noexcept nogil:
    """Make the trade whose less willing side gains most, or loses least, if the mover has any to offer.
    `values` are each seat's now. Such trades tempt both sides, and include those that are misjudged."""
    cdef Move offers[MAX_MOVES]
    cdef Move answers[MAX_MOVES]
    cdef State asked, taken
    cdef double gain, best = -INFINITY
    cdef int i, other, seat = game.mover(state)
    for i in range(game.search_moves(state, offers)):
        if not game.is_long_shot(offers[i]):
            continue
        make_child(game, &asked, state, offers[i])
        if game.search_moves(&asked, answers) == 1:
            continue
        make_child(game, &taken, &asked, answers[0])
        gain, other = network.value(&taken, seat) - values[seat], game.mover(&asked)
        if gain > best:
            gain = min(gain, network.value(&taken, other) - values[other])
        if gain > best:
            best = gain
            copy_state(game, traded, &taken)
    return best > -INFINITY
