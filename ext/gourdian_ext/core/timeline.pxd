cdef struct Frame:
    State state
    Memory memories[MAX_SEATS]
    Move move  # the move that led here
    int draws  # the chance moves made so far: the index of the next in a deal


cdef class Timeline:
    cdef readonly Game game
    cdef readonly Py_ssize_t length  # the moves made, and so the index of the current frame
    cdef Py_ssize_t capacity
    cdef Frame* frames

    cdef Frame* now(self) noexcept
    cdef int _reserve(self, Py_ssize_t frames) except -1
    cpdef bint is_legal(self, Move move) noexcept
    cdef Timeline _starting_at(self, Py_ssize_t index)
