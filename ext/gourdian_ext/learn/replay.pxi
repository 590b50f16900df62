# The replay buffer: trajectory segments, kept as features so that games under any rules may mix.
#
# From its siblings: Features and FeatureList (features.pxd), Inputs (kernels.pxi), and Changes, change_list
# and clear_list (changes.pxi).

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int64_t, uint16_t, uint64_t

from gourdian_ext.core cimport Rng, State, below


cdef enum:
    SEGMENT_LENGTH = 12  # samples, at most
    SEGMENT_CHANGES = 3 * MAX_FEATURES

cdef struct Sample:
    double baseline
    float target
    uint16_t head
    uint16_t end  # of its changes, which begin where those of the sample before it end

# Consecutive samples of a trajectory. The first stores all its features, and each later one what has changed.
cdef struct Segment:
    int length
    int seats
    Sample samples[SEGMENT_LENGTH]
    uint16_t indices[SEGMENT_CHANGES]
    float values[SEGMENT_CHANGES]


cdef inline int start_of(const Segment* segment, int sample) noexcept nogil:
    return segment.samples[sample - 1].end if sample else 0


cdef inline Inputs changes_in(const Segment* segment, int sample) noexcept nogil:
    cdef int start = start_of(segment, sample)
    return Inputs(&segment.indices[start], &segment.values[start], segment.samples[sample].end - start)


@cython.internal
cdef class ReplayBuffer:
    """The latest segments. When it is full, a new one takes the place of the oldest."""

    cdef Segment* segments
    cdef int capacity
    cdef int64_t count     # of the segments begun so far, overwritten or not
    cdef Segment* growing  # NULL if the next sample begins a segment
    cdef FeatureList shared, own  # of the last sample
    cdef uint64_t shared_key
    cdef Notes notes

    def __cinit__(self, int capacity):
        self.capacity = capacity
        self.segments = <Segment*>PyMem_RawMalloc(capacity * sizeof(Segment))
        if self.segments == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.segments)

    cdef void end_segment(self) noexcept nogil:
        """Call this before adding a sample from another trajectory."""
        self.growing = NULL

    cdef void add(self, Features features, const State* state, int seat, double target) noexcept nogil:
        if self.growing != NULL and self.growing.length < SEGMENT_LENGTH:
            if self.extend(features, state, seat, target):
                return
        self.growing = &self.segments[self.count % self.capacity]
        self.growing.length, self.growing.seats, self.shared_key = 0, features.game.seats, 0
        self.count += 1
        clear_list(&self.shared)
        clear_list(&self.own)
        self.extend(features, state, seat, target)

    cdef bint extend(self, Features features, const State* state, int seat, double target) noexcept nogil:
        """Returns whether there was room, as there always is for a segment's first sample."""
        cdef Segment* segment = self.growing
        cdef FeatureList found
        cdef Changes shared, own
        cdef uint64_t key = features.shared_key(state)
        found.count = shared.count = 0
        if segment.length == 0 or key != self.shared_key:
            self.shared_key = key
            features.add_shared(state, &self.notes, &found)
            change_list(&self.shared, &found, &shared)
        found.count = 0
        features.add_own(state, seat, &self.notes, &found)
        change_list(&self.own, &found, &own)
        cdef int start = start_of(segment, segment.length)
        if start + shared.count + own.count > SEGMENT_CHANGES:
            return False
        cdef int end = put_changes(segment, put_changes(segment, start, &shared), &own)
        segment.samples[segment.length] = Sample(
            features.baseline(state, seat, &self.notes), target, features.head(state, seat), end
        )
        segment.length += 1
        return True

    cdef bytes drain(self):
        """Hand over all the segments, for another buffer's `refill`."""
        cdef size_t size = min(self.count, self.capacity) * sizeof(Segment)
        self.count, self.growing = 0, NULL
        return (<char*>self.segments)[:size]

    cdef void refill(self, bytes segments) noexcept:
        cdef size_t i
        for i in range(len(segments) // sizeof(Segment)):
            self.segments[self.count % self.capacity] = (<const Segment*><const char*>segments)[i]
            self.count += 1

    cdef const Segment* pick(self, Rng* rng) noexcept nogil:
        return &self.segments[below(rng, min(self.count, self.capacity))]

    cdef void sample_inputs(self, float* matrix, int count, int features, Rng* rng) noexcept nogil:
        """Add the features of one sample to each row."""
        cdef const Segment* segment
        cdef int row, i
        for row in range(count if self.count else 0):
            segment = self.pick(rng)
            for i in range(start_of(segment, 1 + below(rng, segment.length))):
                matrix[<size_t>row * features + segment.indices[i]] += segment.values[i]


cdef inline int put_changes(Segment* segment, int place, const Changes* changes) noexcept nogil:
    """Returns where they end. Taking away a feature's old amount and adding its new one are stored as one
    change. That rounds differently from the network's accumulator, which does not matter for training."""
    cdef int i
    for i in range(changes.count):
        if i and changes.indices[i] == changes.indices[i - 1]:
            segment.values[place - 1] += changes.values[i]
        else:
            segment.indices[place], segment.values[place] = changes.indices[i], changes.values[i]
            place += 1
    return place
