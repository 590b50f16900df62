# One turn of the count relaxation, up to the discard. The ceilings, the perfect information bound and
# the real-chance bound all search over these.

from gourdian_ext.pumpkin cimport Rules


cdef struct RelaxedTurn:
    Counts counts  # after the play
    int seeds
    int ends       # how many ways the crow phase has to end; none if the play ends the game
    Landing landings[MAX_LANDINGS]


cdef inline void play_turn(const Rules* rules, Counts counts, Play play, RelaxedTurn* turn) noexcept nogil:
    counts.compost_left -= play.from_compost
    cover(&counts, play.card)
    turn.counts, turn.seeds = counts, credit(rules, &counts, play.card)
    turn.ends = 0 if has_ended(&counts) else list_landings(rules, &counts, play.card, turn.landings)
