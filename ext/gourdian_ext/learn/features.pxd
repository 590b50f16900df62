# What a game tells the network about a state. Weights name the features that they were trained on, so
# released features never change: new ones get a class of their own, and a name in the game's `Variant`.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from gourdian_ext.core cimport Game, Move, State


cdef enum:
    MAX_FEATURES = 384  # active in one state
    HEADS = 16          # the network's outputs, of which a state uses one
    LEAD_LEVELS = 17

cdef struct FeatureList:
    int count
    int32_t indices[MAX_FEATURES]
    float values[MAX_FEATURES]

# What the shared features worked out on the way, for the others to use.
cdef struct Notes:
    uint8_t bytes[56]


cdef class Features:
    cdef readonly Game game
    cdef readonly int size     # the number of different features
    cdef double unit           # as in ValueFunction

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
    cdef double baseline(self, const State* state, int seat) noexcept nogil
    # As in ValueFunction.
    cdef int shortlist(self, const State* state, Move* moves) noexcept nogil


cdef inline void add_amount(FeatureList* found, int index, float value) noexcept nogil:
    found.indices[found.count] = index
    found.values[found.count] = value
    found.count += 1


cdef inline void add_level(FeatureList* found, int block, int row, int levels, int level) noexcept nogil:
    """One of the `levels` features in a row of a block. The last level stands for all above it."""
    add_amount(found, block + row * levels + min(level, levels - 1), 1)


cdef inline void add_count(FeatureList* found, int block, int row, int levels, int count) noexcept nogil:
    """The same for a count, with no feature for 0: the fewer are active, the quicker the network."""
    add_level(found, block, row, levels, count - 1)
    found.count -= count == 0


cdef inline void add_lead(FeatureList* found, int block, int row, int lead) noexcept nogil:
    """A difference of scores, shared between the two nearest of levels 4 apart, to vary smoothly."""
    lead = max(0, min(lead + 32, 63))
    add_amount(found, block + LEAD_LEVELS * row + lead // 4, 2 - lead % 4 / 2.0)
    add_amount(found, block + LEAD_LEVELS * row + lead // 4 + 1, lead % 4 / 2.0)
