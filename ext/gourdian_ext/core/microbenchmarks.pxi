# The basic operations on a state, repeated with no Python between them so that they can be timed.
#
# From game.pxi: Game, State, copy_state, make_child, MAX_MOVES. From timeline.pxi: Timeline.

from libc.stdint cimport int64_t, uint64_t


cdef enum:
    POSITIONS = 1024  # enough for the mix of moves in whole games, and few enough to stay in cache


cdef class Microbenchmark:
    """Does nothing at each decision of some random games, which shows the cost of the loop itself.

    Subclasses do their work in a virtual call and leave its result in the object, so no compiler can drop it.
    """

    cdef Game game
    cdef State states[POSITIONS]
    cdef Move moves[POSITIONS]  # the move that was made in each

    def __init__(self, Timeline start not None, uint64_t seed) -> None:
        """`start` must have no unknown cards, and a decision to come."""
        cdef Game game = start.game
        cdef State state = start.now().state
        cdef Rng rng = seeded(seed)
        cdef int count = 0
        self.game = game
        while count < POSITIONS:
            if game.step(&state) == DECISION:
                self.states[count] = state
                self.moves[count] = game.random_move(&state, &rng)
                game.make(&state, self.moves[count])
                count += 1
            elif game.step(&state) == CHANCE:
                game.make(&state, game.draw(&state, &rng))
            elif count > 0:
                state = start.now().state
            else:
                raise ValueError("the game is over")

    cdef void perform(self, int index) noexcept nogil:
        pass

    cdef void perform_all(self) noexcept nogil:
        cdef int index
        for index in range(POSITIONS):
            self.perform(index)

    def seconds_each(self, double seconds) -> float:
        """The mean time of one operation, over whole passes through the positions for at least `seconds`."""
        cdef double started = steady_seconds(), elapsed = 0
        cdef int64_t operations = 0
        with nogil:
            while operations == 0 or elapsed < seconds:
                self.perform_all()
                operations += POSITIONS
                elapsed = steady_seconds() - started
        return elapsed / operations


cdef class Copy(Microbenchmark):
    cdef State twin

    cdef void perform(self, int index) noexcept nogil:
        copy_state(self.game, &self.twin, &self.states[index])


cdef class MakeAndUndo(Microbenchmark):
    """As the searches do it: the move is made on a copy, and undone by going back to the original."""

    cdef State child

    cdef void perform(self, int index) noexcept nogil:
        make_child(self.game, &self.child, &self.states[index], self.moves[index])


cdef class ListMoves(Microbenchmark):
    cdef Move listed[MAX_MOVES]

    cdef void perform(self, int index) noexcept nogil:
        self.game.legal_moves(&self.states[index], self.listed)
