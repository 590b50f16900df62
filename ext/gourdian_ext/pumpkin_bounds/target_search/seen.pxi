# The positions that a search for a target has already taken up. More seeds are never worse, so each is kept
# with its highest score.
#
# From its siblings: Key (keys).

from libc.math cimport INFINITY

from gourdian_ext.search cimport Interval, Proof, ProofTable


cdef inline bint is_seen(ProofTable seen, const Key* key, int score) noexcept nogil:
    cdef Proof mark
    return seen.find(key, &mark) and mark.gain.low >= score


cdef inline void mark_seen(ProofTable seen, const Key* key, int score, int priority) noexcept nogil:
    """A full table forgets the lowest `priority` first, which is at least 1."""
    cdef Proof mark
    mark.gain, mark.effort = Interval(score, INFINITY), priority
    seen.store(key, mark)
