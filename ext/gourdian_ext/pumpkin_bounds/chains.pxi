# The best that a Gooligan's move can do to a patch: its seeds, and the caps that it leaves.
#
# A chain has tens of thousands of ends, of which a few are worth knowing. They do not depend on the hand,
# the piles or the score, so one listing serves every position with the same patch.
#
# From its siblings: superpose (superposed); ScoreCaps, covers, widen, find_score_caps (score_caps).

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport int32_t, uint16_t, uint32_t, uint8_t
from libc.string cimport memcmp, memcpy, memset

from gourdian_ext.core cimport hash_words
from gourdian_ext.enums.pumpkin cimport Kind
from gourdian_ext.pumpkin cimport (
    CARDS, MAX_OPENINGS, MAX_PLOTS, Openings, Patch, Plots, PumpkinGame, Rules, encode, find_destinations,
    find_openings, move_plot, only, seeds_for, site_at, take_plot,
)


cdef enum:
    MOST_ENDS = 5
    MOST_LINKS = 2  # Gooligans that could pass the move on; with more, there are too many chains to list

cdef struct Chain:
    int length
    uint32_t moves[MOST_LINKS + 1]

cdef struct End:
    int32_t seeds
    ScoreCaps caps
    Chain example  # one of the chains that it stands for

# For every chain that finishes by moving one plot, an end that is at least as good in every way.
cdef struct Ends:
    int count
    End ends[MOST_ENDS]

# The numbers showing also fix which cards are left.
cdef struct ChainKey:
    uint16_t cell[MAX_PLOTS]
    uint8_t number[MAX_PLOTS]
    Plots links     # the Gooligans that may be moved on the way
    int32_t last    # the plot moved last
    Plots crows     # the plots under them, if any face counts those

cdef struct ChainEntry:
    ChainKey key
    Ends ends


assert sizeof(ChainKey) % 8 == 0


cdef class Chains:
    """A cache, for one thread."""

    cdef const Rules* rules
    cdef ChainEntry* entries
    cdef size_t capacity
    cdef bint counts_crows
    cdef int listed  # chains, in the last call

    def __cinit__(self, PumpkinGame game not None, size_t memory):
        self.rules, self.capacity = &game.rules, memory // sizeof(ChainEntry) + 1
        self.entries = <ChainEntry*>PyMem_RawCalloc(self.capacity, sizeof(ChainEntry))
        if self.entries == NULL:
            raise MemoryError
        for card in range(1, CARDS):
            self.counts_crows |= self.rules.cards[card].crows

    def __dealloc__(self):
        PyMem_RawFree(self.entries)

    cdef const Ends* ends(
        self, const Patch* patch, Plots crows, const int* unplayed, Plots links, int last
    ) noexcept nogil:
        """The chains that move any of the Gooligans `links`, and then `last`. Valid until the next call."""
        cdef ChainKey key
        cdef End start
        memcpy(key.cell, patch.cell, sizeof(key.cell))
        memcpy(key.number, patch.number, sizeof(key.number))
        key.links, key.last, key.crows = links & ~only(last), last, crows if self.counts_crows else 0
        cdef ChainEntry* entry = &self.entries[hash_words(&key, sizeof(key) // 8) % self.capacity]
        self.listed = 0
        if memcmp(&entry.key, &key, sizeof(key)):
            entry.key, entry.ends.count = key, 0
            memset(&start, 0, sizeof(start))
            self._list(patch, unplayed, key.links, &key, start, &entry.ends)
        return &entry.ends

    cdef void _list(
        self, const Patch* patch, const int* unplayed, Plots links, const ChainKey* key, End start, Ends* ends
    ) noexcept nogil:
        cdef Openings openings
        cdef int destinations[MAX_OPENINGS]
        cdef Patch moved = patch[0]
        cdef Plots rest = links
        cdef End end
        cdef int i, plot, cell, seeds, last = key.last, card = patch.number[last]
        find_openings(patch, &openings)
        superpose(self.rules, &moved, unplayed)
        for i in range(find_destinations(patch, &openings, last, destinations)):
            cell = openings.cell[destinations[i]]
            move_plot(&moved, last, cell)
            seeds = seeds_for(self.rules, patch, key.crows, card, site_at(last, cell, moved.links[last]))
            end = after_move(start, patch.cell[last], cell, seeds)
            find_score_caps(self.rules, &moved, unplayed, &end.caps)
            add_end(ends, &end)
            self.listed += 1
        while rest:
            plot, moved = take_plot(&rest), patch[0]
            for i in range(find_destinations(patch, &openings, plot, destinations)):
                cell = openings.cell[destinations[i]]
                move_plot(&moved, plot, cell)
                end = after_move(start, patch.cell[plot], cell, self.rules.cards[patch.number[plot]].base)
                self._list(&moved, unplayed, links & ~only(plot), key, end, ends)


cdef inline End after_move(End end, int source, int target, int seeds) noexcept nogil:
    end.example.moves[end.example.length] = encode(Kind.MOVE, 0, source, target)
    end.example.length += 1
    end.seeds += seeds
    return end


cdef inline bint is_as_good(const End* first, const End* second) noexcept nogil:
    return first.seeds >= second.seeds and covers(&first.caps, &second.caps)


cdef void add_end(Ends* ends, End* end) noexcept nogil:
    cdef int i, kept = 0, poorest = 0
    for i in range(ends.count):
        if is_as_good(&ends.ends[i], end):
            return
    for i in range(ends.count):
        if not is_as_good(end, &ends.ends[i]):
            ends.ends[kept] = ends.ends[i]
            poorest = kept if ends.ends[kept].seeds < ends.ends[poorest].seeds else poorest
            kept += 1
    if kept == MOST_ENDS:  # one end then stands for two, with the best of each
        kept -= 1
        end.seeds = max(end.seeds, ends.ends[poorest].seeds)
        widen(&end.caps, &ends.ends[poorest].caps)
        ends.ends[poorest] = ends.ends[kept]
    ends.ends[kept], ends.count = end[0], kept + 1
