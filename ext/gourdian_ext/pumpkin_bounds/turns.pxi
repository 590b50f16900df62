# One turn of the count relaxation, up to the discard. Every bound is built from these.
#
# From its siblings: Counts, Landing, cover and more (counts); credit (credits).

from gourdian_ext.pumpkin cimport FORBIDDEN, Rules


cdef struct Play:
    int card
    bint from_compost

cdef struct RelaxedTurn:
    Counts counts  # after the play
    int seeds
    int ends       # how many ways the crow phase has to end; none if the play ends the game
    Landing landings[MAX_LANDINGS]


cdef inline int play_card(const Rules* rules, Counts* counts, Play play) noexcept nogil:
    """Returns its credit."""
    counts.compost_left -= play.from_compost
    cover(counts, play.card)
    return credit(rules, counts, play.card)


cdef inline void play_turn(const Rules* rules, Counts counts, Play play, RelaxedTurn* turn) noexcept nogil:
    turn.seeds = play_card(rules, &counts, play)
    turn.counts = counts
    turn.ends = 0 if has_ended(&counts) else list_landings(rules, &counts, play.card, turn.landings)


cdef inline int fine_paid(int fine, int least_score) noexcept nogil:
    """A score stops at 0, so a fine is charged only as far as it is sure to be paid. It clears no debt."""
    return min(fine, max(least_score, 0))


cdef inline int cost_of(Landing landing, int least_score) noexcept nogil:
    return landing.price + fine_paid(landing.fine, least_score - landing.price)


cdef inline bint may_refresh(const Rules* rules, const Counts* counts, int plays) noexcept nogil:
    """Greedy's real group may block plays that the relaxation allows."""
    if counts.refresh_used or rules.refresh_price == FORBIDDEN:
        return False
    return plays == 0 or rules.greedy >= 0 and counts.perch[rules.greedy] > 0
