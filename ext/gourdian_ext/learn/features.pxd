# What a game tells the network about a state. Weights name the features that they were trained on, so
# released features never change: new ones get a class of their own, and a name in the game's `Variant`.

from libc.stdint cimport uint32_t, uint64_t

from gourdian_ext.core cimport Game, Move, State


cdef enum:
    MAX_FEATURES = 512  # in one list, a multiple of 32
    HEADS = 16          # the network's outputs, of which a state uses one
    LEAD_LEVELS = 17

cdef struct Feature:
    uint32_t index
    float amount

# The network compares a list with the last one, place by place, and works only on what differs. So it is
# quickest if each feature keeps its place, with a gap there when it is absent.
cdef struct FeatureList:
    int count
    Feature places[MAX_FEATURES]

# What the shared features worked out on the way, for the others to use.
cdef struct Notes:
    uint64_t words[16]


cdef class Features:
    cdef readonly Game game
    cdef readonly int size     # the number of different features
    cdef readonly bint sees_options  # whether it tells apart the values of the game's own options
    cdef double unit, sharpness  # as in ValueFunction

    # Features that are costly and that many states in a search have in common, such as a board's geometry.
    # They may depend only on what `shared_key` hashes. By default there are none.
    cdef uint64_t shared_key(self, const State* state) noexcept nogil
    cdef void add_shared(self, const State* state, Notes* notes, FeatureList* found) noexcept nogil
    # The rest, from what `seat` can see.
    cdef void add_own(
        self, const State* state, int seat, const Notes* notes, FeatureList* found
    ) noexcept nogil
    # Which of the HEADS applies.
    cdef int head(self, const State* state, int seat) noexcept nogil
    # A rough value that the network corrects: a score in solitaire, otherwise the log odds of winning.
    cdef double baseline(self, const State* state, int seat, const Notes* notes) noexcept nogil
    # As in ValueFunction.
    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil


cdef inline void add_amount(FeatureList* found, int index, float amount) noexcept nogil:
    found.places[found.count].index = index
    found.places[found.count].amount = amount
    found.count += 1


cdef inline void add_gaps(FeatureList* found, int end) noexcept nogil:
    """Until the list has `end` places."""
    while found.count < end:
        add_amount(found, 0, 0)


cdef inline void add_level(FeatureList* found, int block, int row, int levels, int level) noexcept nogil:
    """One of the `levels` features in a row of a block. The last level stands for all above it."""
    add_amount(found, block + row * levels + min(level, levels - 1), 1)


cdef inline void add_count(FeatureList* found, int block, int row, int levels, int count) noexcept nogil:
    """The same for a count, with a gap for 0."""
    add_amount(found, (block + row * levels + min(count, levels) - 1) * (count != 0), count != 0)


cdef inline void add_lead(FeatureList* found, int block, int row, int lead) noexcept nogil:
    """A difference of scores, shared between the two nearest of levels 4 apart, to vary smoothly."""
    lead = max(0, min(lead + 32, 63))
    add_amount(found, block + LEAD_LEVELS * row + lead // 4, 2 - lead % 4 / 2.0)
    add_amount(found, block + LEAD_LEVELS * row + lead // 4 + 1, lead % 4 / 2.0)
