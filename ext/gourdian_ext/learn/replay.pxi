# What self-play has left to learn from: stretches of games, kept as features so that any rules may mix.

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int64_t, uint16_t, uint64_t

from gourdian_ext.core cimport Rng, State, below


cdef enum:
    STRETCH = 12  # samples, at most
    STRETCH_CHANGES = 3 * MAX_FEATURES

cdef struct Sample:
    double baseline
    float target
    uint16_t head
    uint16_t end  # of its changes, which begin where those of the sample before it end

# Samples that follow one another. Each has only what changes from the one before, and the first has all.
cdef struct Stretch:
    int length
    int seats
    Sample samples[STRETCH]
    uint16_t indices[STRETCH_CHANGES]
    float values[STRETCH_CHANGES]


cdef inline int start_of(const Stretch* stretch, int sample) noexcept nogil:
    return stretch.samples[sample - 1].end if sample else 0


cdef inline Inputs changes_in(const Stretch* stretch, int sample) noexcept nogil:
    cdef int start = start_of(stretch, sample)
    return Inputs(&stretch.indices[start], &stretch.values[start], stretch.samples[sample].end - start)


@cython.internal
cdef class Replay:
    """The latest stretches. When it is full, a new one takes the place of the oldest."""

    cdef Stretch* stretches
    cdef int room
    cdef int64_t count     # of all that have been begun
    cdef Stretch* growing  # NULL if the next sample begins a stretch
    cdef FeatureList shared, own  # of the last sample
    cdef uint64_t shared_key
    cdef Notes notes

    def __cinit__(self, int room):
        self.room = room
        self.stretches = <Stretch*>PyMem_RawMalloc(room * sizeof(Stretch))
        if self.stretches == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.stretches)

    cdef void end_stretch(self) noexcept nogil:
        """Due before a sample with other rules."""
        self.growing = NULL

    cdef void add(self, Features features, const State* state, int seat, double target) noexcept nogil:
        if self.growing != NULL and self.growing.length < STRETCH:
            if self.extend(features, state, seat, target):
                return
        self.growing = &self.stretches[self.count % self.room]
        self.growing.length, self.growing.seats, self.shared_key = 0, features.game.seats, 0
        self.count += 1
        clear_list(&self.shared)
        clear_list(&self.own)
        self.extend(features, state, seat, target)

    cdef bint extend(self, Features features, const State* state, int seat, double target) noexcept nogil:
        """Returns whether there was room, as there always is for a stretch's first sample."""
        cdef Stretch* stretch = self.growing
        cdef FeatureList found
        cdef Changes shared, own
        cdef uint64_t key = features.shared_key(state)
        found.count = shared.count = 0
        if stretch.length == 0 or key != self.shared_key:
            self.shared_key = key
            features.add_shared(state, &self.notes, &found)
            change_list(&self.shared, &found, &shared)
        found.count = 0
        features.add_own(state, seat, &self.notes, &found)
        change_list(&self.own, &found, &own)
        cdef int start = start_of(stretch, stretch.length)
        if start + shared.count + own.count > STRETCH_CHANGES:
            return False
        cdef int end = put_changes(stretch, put_changes(stretch, start, &shared), &own)
        stretch.samples[stretch.length] = Sample(
            features.baseline(state, seat, &self.notes), target, features.head(state, seat), end
        )
        stretch.length += 1
        return True

    cdef const Stretch* pick(self, Rng* rng) noexcept nogil:
        return &self.stretches[below(rng, min(self.count, self.room))]

    cdef void sample_inputs(self, float* matrix, int count, int features, Rng* rng) noexcept nogil:
        """Add the features of one sample to each row."""
        cdef const Stretch* stretch
        cdef int row, i
        for row in range(count if self.count else 0):
            stretch = self.pick(rng)
            for i in range(start_of(stretch, 1 + below(rng, stretch.length))):
                matrix[<size_t>row * features + stretch.indices[i]] += stretch.values[i]


cdef inline int put_changes(Stretch* stretch, int place, const Changes* changes) noexcept nogil:
    """Returns where they end. An amount that has only changed takes one place, since learning does not need
    the exact sums that two would give."""
    cdef int i
    for i in range(changes.count):
        if i and changes.indices[i] == changes.indices[i - 1]:
            stretch.values[place - 1] += changes.values[i]
        else:
            stretch.indices[place], stretch.values[place] = changes.indices[i], changes.values[i]
            place += 1
    return place
