# What the rollouts have shown of one move, and its upper confidence bound.
#
# Takes nothing from its siblings.

from libc.math cimport INFINITY, log, sqrt
from libc.stdint cimport int32_t

from gourdian_ext.core cimport Move


cdef enum:
    TABULATED_COUNTS = 1 << 12

cdef struct RolloutEdge:
    Move move
    double total        # of the mover's rewards
    double squares
    float inverse_root  # 1 / sqrt(visits), once there are some
    int32_t visits
    int32_t available   # the visits to its node in which this move was legal
    int32_t node        # where it leads; NO_NODE until an iteration goes on from there


cdef double ROOTS_OF_LOGARITHMS[TABULATED_COUNTS]


cdef void tabulate_roots_of_logarithms() noexcept:
    cdef int count
    for count in range(1, TABULATED_COUNTS):
        ROOTS_OF_LOGARITHMS[count] = sqrt(log(count))


tabulate_roots_of_logarithms()


cdef inline double root_of_logarithm(int count) noexcept nogil:
    """sqrt(log(count)), within 0.03%."""
    cdef double rest = 0
    if count < TABULATED_COUNTS:
        return ROOTS_OF_LOGARITHMS[count]
    while count >= TABULATED_COUNTS:
        count, rest = count >> 4, rest + log(16)
    return sqrt(ROOTS_OF_LOGARITHMS[count] * ROOTS_OF_LOGARITHMS[count] + rest)


cdef inline void add_reward(RolloutEdge* edge, double reward) noexcept nogil:
    edge.visits += 1
    edge.total += reward
    edge.squares += reward * reward
    edge.inverse_root = 1 / sqrt(edge.visits)


cdef inline double upper_bound(const RolloutEdge* edge, double width) noexcept nogil:
    """The mean reward plus width * sqrt(log(available) / visits), with no division."""
    if edge.visits == 0:
        return INFINITY
    return edge.inverse_root * (edge.total * edge.inverse_root + width * root_of_logarithm(edge.available))
