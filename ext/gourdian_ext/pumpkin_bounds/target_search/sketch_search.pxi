# Refuting a score: whether any line of turns on sketches reaches it. A sketch is searched only if those
# with fewer facts leave the target open.
#
# From its siblings: SketchedTurns (sketch_turns), Dealer (dealers), Sketch (sketches) and write_sketch
# (sketch_keys).

from libc.math cimport INFINITY
from libc.stdint cimport INT16_MAX, int64_t, uint64_t
from libc.string cimport memset

from gourdian_ext.core cimport Timeline
from gourdian_ext.enums.pumpkin cimport Sketching
from gourdian_ext.pumpkin cimport CARDS, SEEDLING, Table, count_unplayed
from gourdian_ext.search cimport Budget, Interval, Proof, ProofTable


cdef class SketchSearch(SketchedTurns):
    """For one thread, and for one position without gourds and those that follow it."""

    cdef ProofTable colours, links, ghosts  # one for each level; `gain.high` is proven

    def __init__(self, Timeline position not None, Dealer dealer not None, size_t memory) -> None:
        cdef int unplayed[CARDS]
        cdef const Table* table = <const Table*>&position.now().state
        self.dealer, self.ceilings, self.rules = dealer, dealer.ceilings, dealer.rules
        count_unplayed(self.rules, table, unplayed)
        cdef int plots = table.patch.size + unplayed[SEEDLING]
        self.colours, self.links, self.ghosts = [
            ProofTable(dealer.key_words + sketch_key_words(plots, <Sketching>level), memory // 3)
            for level in range(3)
        ]

    @property
    def nodes(self) -> int:
        """Of the last call to this or to a search that uses it, with those of the counts."""
        return self.ceilings.meter.nodes

    @property
    def finished(self) -> bool:
        """Whether that call came to its end."""
        return not self.ceilings.meter.spent

    def refutes(self, Timeline position not None, int target, int level, Budget budget not None) -> bool:
        """Whether it can prove that no game from `position`, the start of a turn, ends with `target` seeds or
        more."""
        cdef const Table* table = <const Table*>&position.now().state
        cdef bint is_open
        self.ceilings.allow(budget, budget.work)
        self.target = target
        with nogil:
            is_open = self.leaves_open(table, <Sketching>level)
        return not is_open

    cdef bint leaves_open(self, const Table* table, Sketching level) noexcept nogil:
        """Whether the target is not refuted, at the start of a turn."""
        cdef Sketch sketch
        cdef Relaxed cards
        sketch_of(table, &sketch)
        self.dealer.cards_of(table, &cards)
        return self.can_reach(&sketch, &cards, table.scores[0], level)

    cdef int slack(self, const Table* table, int least, bint by_links) noexcept nogil:
        """At the start of a turn: how many seeds it could lose before the counts, or the links, refute the
        target. Anything under `least` stands for all such numbers."""
        cdef Sketch sketch
        cdef Relaxed cards
        cdef int score = table.scores[0], enough = score - least + 1
        self.dealer.cards_of(table, &cards)
        cdef int need = max(self.dealer.need(&cards, False, self.target, score, score), 0)
        if not by_links:
            return score - need
        sketch_of(table, &sketch)
        while need < enough and self.can_reach(&sketch, &cards, enough - 1, Sketching.LINKS):
            enough -= 1
        return score - enough

    cdef bint can_reach(
        self, const Sketch* sketch, const Relaxed* cards, int score, Sketching level
    ) noexcept nogil:
        if score >= self.target:
            return True
        if score < self.dealer.need(cards, False, self.target, score, score):
            return False
        # Once no forgiven fine can lead to the target, only the seeds to gain matter, and targets share keys.
        cdef bint floor_matters = self.ceilings.of(&cards.counts).from_nothing >= self.target
        cdef uint64_t head = self.target if floor_matters else 0
        head = head << 4 | cards.counts.refresh_used << 3 | cards.counts.compost_left
        return self._search(sketch, cards, score, level, head)

    cdef bint _search(
        self, const Sketch* sketch, const Relaxed* cards, int score, Sketching level, uint64_t head
    ) noexcept nogil:
        cdef uint64_t key[MOST_SKETCH_WORDS]
        cdef BitWriter writer
        cdef Proof proof
        cdef int to_gain = self.target - score
        memset(key, 0, sizeof(key))
        self.dealer.write_key(cards, key)
        writer.words, writer.used = &key[self.dealer.key_words], 0
        write_bits(&writer, head, HEAD_BITS)
        write_sketch(sketch, level, &writer)
        if self._find(level, key, &proof) and not proof.gain.low < to_gain <= proof.gain.high:
            return to_gain <= proof.gain.low
        cdef int64_t start = self.ceilings.meter.nodes
        cdef bint is_open = self._is_open_with_less(sketch, cards, score, level, head)
        is_open = is_open and (self.is_spent() or self.try_turns(sketch, cards, score, level))
        if not self.ceilings.meter.spent:
            proof.gain = Interval(to_gain, INFINITY) if is_open else Interval(-INFINITY, to_gain - 1)
            proof.effort = min(self.ceilings.meter.nodes - start + 1, INT16_MAX)
            self._store(level, key, proof)
        return is_open

    cdef inline bint _is_open_with_less(
        self, const Sketch* sketch, const Relaxed* cards, int score, Sketching level, uint64_t head
    ) noexcept nogil:
        """Ask with fewer facts, since many sketches share those answers. If there are ghosts, it forgets
        them. Otherwise it asks the level before, and then this level without the links."""
        cdef Sketch coarser = sketch[0]
        if level == Sketching.COLOURS:
            return True
        if sketch.ghosts:
            coarsen(&coarser, Sketching.LINKS)
            return self._search(&coarser, cards, score, level, head)
        coarsen(&coarser, <Sketching>(level - 1))
        if not self._search(&coarser, cards, score, <Sketching>(level - 1), head):
            return False
        coarsen(&coarser, Sketching.COLOURS)
        return not has_links(sketch) or self._search(&coarser, cards, score, level, head)

    cdef inline bint _find(self, Sketching level, const uint64_t* key, Proof* proof) noexcept nogil:
        if level == Sketching.COLOURS:
            return self.colours.find(key, proof)
        return self.links.find(key, proof) if level == Sketching.LINKS else self.ghosts.find(key, proof)

    cdef inline void _store(self, Sketching level, const uint64_t* key, Proof proof) noexcept nogil:
        if level == Sketching.COLOURS:
            self.colours.store(key, proof)
        elif level == Sketching.LINKS:
            self.links.store(key, proof)
        else:
            self.ghosts.store(key, proof)
