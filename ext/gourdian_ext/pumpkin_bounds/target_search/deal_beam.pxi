# A beam search for a deal, which the count relaxation guides to the lines that suit the draws to come.
#
# Its layers lie just after a card has scored, when the patch is settled and the crows and the discard have
# not yet multiplied it. A position's rank is the relaxation's bound, which knows the draws, plus a weight
# times the evaluator's value, which sees the geometry. That value is the patch's alone, so all the positions
# with one patch share it.
#
# From its siblings: GainKey and key_of (gains), Goal (dealers), RealTurns, RealTurn and Reached (real_turns),
# BeamSearch (beam_search), shuffle_in (free_order), PURSE_BETWEEN_TURNS (relaxed_search), LEVELS (counts) and
# SIDES (sketches).

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.math cimport INFINITY, floor, sqrt
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from gourdian_ext.core cimport MAX_MOVES, Move, State, Timeline, count_bits, hash_words, mix
from gourdian_ext.enums.pumpkin cimport Crow, Phase
from gourdian_ext.pumpkin cimport (
    NO_PLOT, Patch, Rules, Table, has_crow, hash_layout, plot_at, seeds_for, site_of, target_of,
)


cdef enum:
    PATCHES_KEPT = 1 << 15
    AMPLE_SCORE = 100  # for any power

cdef double MOST_RISE = 1.6  # a guess at what one turn can add to the evaluator's value
# Off a value, times the root of how many positions came first with the same cards, or with the same patch.
cdef double CARDS_CROWDING = 0.25
cdef double PATCH_CROWDING = 0.15

cdef struct Mark:
    uint64_t hash
    int64_t count

cdef struct PatchPromise:
    uint64_t hash
    double seeds


cdef class DealBeam(BeamSearch):
    """For one call of `find`."""

    cdef double weight
    cdef int least_target
    cdef Mark* marks  # how often each position, each set of cards and each patch has been met
    cdef size_t mark_count
    cdef PatchPromise promises[PATCHES_KEPT]

    def __init__(self, Timeline position not None, SketchSearch sketches not None, double weight) -> None:
        BeamSearch.__init__(self, position, sketches, False)
        self.weight = weight

    def __dealloc__(self):
        PyMem_RawFree(self.marks)

    cdef int prepare(self, int target, int width) except -1:
        self.least_target, self.mark_count = target, <size_t>width * KEY_BYTES_PER_POSITION // sizeof(Mark)
        self.marks = <Mark*>PyMem_RawCalloc(self.mark_count, sizeof(Mark))
        if self.marks == NULL:
            raise MemoryError
        return 0

    cdef void expand(self, const State* state, int index) noexcept nogil:
        """It aims as high as a position must, to be likely to enter the next layer."""
        cdef const Table* table = <const Table*>state
        if table.phase == Phase.PLAY:
            RealTurns.expand(self, state, index)
            return
        cdef double highest = self.weight * (table.scores[0] + self._promise(table) + MOST_RISE)
        cdef int target = <int>max(self.least_target, floor(self.following.rank_to_beat() - highest) + 1)
        cdef int played = table.patch.number[table.crows.played], score = table.scores[0]
        cdef RealTurn turn
        turn.taken.parent, turn.taken.length, self.sketches.target = index, 0, target
        self.sketches.dealer.cards_of(table, &turn.cards)
        self.sketches.dealer.find_needs(
            &turn.cards, Goal(played, target, score - PURSE_BETWEEN_TURNS, score), &turn.needs
        )
        RealTurns._try_scarecrows(self, state, &turn)

    cdef double most_to_spend(self, const State* state, int slack) noexcept nogil:
        return INFINITY

    cdef void _try_every_move(self, const State* state, RealTurn* turn) noexcept nogil:
        """Unless Shy will follow it, a crow lands only on the least useful plot of each number."""
        cdef const Table* table = <const Table*>state
        if table.phase != Phase.CROW or has_crow(&self.game.rules, Crow.SHY):
            RealTurns._try_every_move(self, state, turn)
            return
        cdef Move moves[MAX_MOVES]
        cdef Move chosen[LEVELS]
        cdef int least_uses[LEVELS]
        cdef int i, plot, number, use
        memset(least_uses, 0, sizeof(least_uses))
        for i in range(self.game.legal_moves(state, moves)):
            plot = plot_at(&table.patch, target_of(moves[i]))
            number, use = table.patch.number[plot], use_of(&self.game.rules, &table.patch, plot)
            if least_uses[number] == 0 or use < least_uses[number]:
                least_uses[number], chosen[number] = use, moves[i]
        for number in range(LEVELS):
            if least_uses[number]:
                self._try_move(state, chosen[number], turn)

    cdef void offer(self, const State* state, const TurnTaken* taken) noexcept nogil:
        if self.sketches.slack(<const Table*>state, 0, False) >= 0:
            self.try_plays(state, taken)

    cdef void _try_scarecrows(self, const State* state, RealTurn* turn) noexcept nogil:
        """The card has scored, so this is where a position joins the next layer."""
        cdef const Table* table = <const Table*>state
        cdef int slack = table.scores[0] - turn.needs.before_crows
        if slack < 0 or self.sketches.is_spent():
            return
        cdef double promise = self._promise(table)
        cdef double rank = self.sketches.target + slack + self.weight * (table.scores[0] + promise)
        if rank <= self.following.rank_to_beat():
            return
        # Patches of the very same promise are transpositions or mirror images.
        cdef GainKey key = key_of(&turn.cards)
        cdef uint64_t cards = hash_words(&key, MOST_CARD_WORDS)
        cdef uint64_t patch = mix(<uint64_t><int64_t>(promise * 1e5))
        cdef Mark* twins = self._mark(mix(cards + patch + table.scores[0]))
        if twins.count:
            return
        twins.count = 1
        cdef Mark* same_cards = self._mark(cards)
        cdef Mark* same_patch = self._mark(patch)
        rank -= self.weight * (
            CARDS_CROWDING * sqrt(same_cards.count) + PATCH_CROWDING * sqrt(same_patch.count)
        )
        if rank > self.following.rank_to_beat():
            same_cards.count += 1
            same_patch.count += 1
            self.following.make_room(rank)[0] = Reached(state[0], turn.taken)

    cdef double _promise(self, const Table* table) noexcept nogil:
        """The seeds that the evaluator expects still to come, with no crows and a new hand to draw."""
        cdef uint64_t hash = mix(hash_layout(&table.patch) + table.compost_left)
        cdef PatchPromise* kept = &self.promises[hash % PATCHES_KEPT]
        if kept.hash == hash:
            return kept.seeds
        cdef State state = (<const State*>table)[0]
        cdef Table* bare = <Table*>&state
        shuffle_in(bare)
        bare.crows.perch[0] = bare.crows.perch[1] = bare.crows.played = NO_PLOT
        bare.phase, bare.scores[0], bare.refresh_used = Phase.DRAW, AMPLE_SCORE, False
        kept[0] = PatchPromise(hash, self.evaluator.value(&state, 0) - AMPLE_SCORE)
        return kept.seeds

    cdef inline Mark* _mark(self, uint64_t hash) noexcept nogil:
        cdef Mark* mark = &self.marks[hash % self.mark_count]
        if mark.hash != hash:
            mark[0] = Mark(hash, 0)
        return mark


cdef inline int use_of(const Rules* rules, const Patch* patch, int plot) noexcept nogil:
    """Above 0. It goes by what covering the plot would score, and then by its neighbours."""
    cdef int seeds = seeds_for(rules, patch, 0, patch.number[plot] + 1, site_of(patch, plot))
    return (SIDES + 1) * seeds + count_bits(patch.links[plot]) + 1
