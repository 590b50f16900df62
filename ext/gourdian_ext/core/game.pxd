# The game interface: all that a search, the trainer or a match may know about a game.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy


# A move means the same in every state, so it carries over from a view or a determinization to the real game.
ctypedef uint64_t Move

cdef enum:
    MAX_SEATS = 4
    MAX_MOVES = 1600     # the longest list of moves in any game
    MAX_OUTCOMES = 16    # the most different results of one chance event
    STATE_WORDS = 57     # room for any game's state
    MEMORY_WORDS = 34    # room for what one seat remembers in any game

cdef enum Step:
    DECISION
    CHANCE
    OVER

# A game casts this to its own flat struct, which holds no pointers. Where a card is unknown, in a view
# or a half-remembered position, the same struct says so.
cdef struct State:
    uint64_t words[STATE_WORDS]

# What one seat remembers beyond what it can see now; all zeros means nothing. It is kept beside the
# state, not in it, so that searches do not pay to copy it.
cdef struct Memory:
    uint64_t words[MEMORY_WORDS]

cdef struct Outcomes:
    int count
    int total                 # the sum of `ways`
    Move moves[MAX_OUTCOMES]  # in the deck's sorted order, which deals depend on
    int ways[MAX_OUTCOMES]    # the cards that give each move


cdef class Game:
    cdef readonly int seats
    cdef size_t state_size  # the bytes of `State` in use, a multiple of 8

    # Whose turn it is; during a draw, who draws; once the game is over, who moved last.
    cdef int mover(self, const State* state) noexcept nogil
    cdef Step step(self, const State* state) noexcept nogil

    # At a decision: fill `moves` and return how many there are, at least one. Where the rules allow too
    # many to list, this is a fixed menu of them, and `is_legal` accepts the rest.
    cdef int legal_moves(self, const State* state, Move* moves) noexcept nogil
    cdef bint is_legal(self, const State* state, Move move) noexcept nogil
    # One of `legal_moves`, each as likely as any other.
    cdef Move random_move(self, const State* state, Rng* rng) noexcept nogil
    # The same without moves that provably gain nothing over one that is kept.
    cdef int search_moves(self, const State* state, Move* moves) noexcept nogil
    # Whether `move` is one of a great many that are seldom any good, which a search should try sparingly.
    cdef bint is_long_shot(self, Move move) noexcept nogil
    # At a chance event.
    cdef void outcomes(self, const State* state, Outcomes* outcomes) noexcept nogil
    cdef Move draw(self, const State* state, Rng* rng) noexcept nogil

    # `move` must be legal. To undo it, go back to a copy.
    cdef void make(self, State* state, Move move) noexcept nogil
    # Finish a game that has no unknown cards, just as `random_move` and `draw` would, and count those moves.
    cdef int play_at_random(self, State* state, Rng* rng) noexcept nogil

    cdef int score(self, const State* state, int seat) noexcept nogil
    # Once the game is over: the score in solitaire, otherwise the seat's share of the win.
    cdef double payoff(self, const State* state, int seat) noexcept nogil

    # `move`, about to be made, as `seat` sees it: moves that look alike give the same result.
    cdef Move observe(self, const State* state, Move move, int seat) noexcept nogil
    # Whether `move` shows the mover cards that it has not seen, so that no plan can go past it.
    cdef bint reveals(self, Move move) noexcept nogil
    # A hash of what everyone can see, fine enough to tell apart two orders of the same moves that differ.
    cdef uint64_t public_key(self, const State* state) noexcept nogil
    # A hash of what matters to the mover's choice. States that share it have the same legal moves, and one
    # choice is taken to suit them all. By default it covers everything that the mover can see.
    cdef uint64_t choice_key(self, const State* state) noexcept nogil
    # Add to `seat`'s memory what `move`, about to be made, shows it.
    cdef void remember(self, const State* state, Move move, int seat, Memory* memory) noexcept nogil
    # Put in the state what its evaluator needs of each seat's memory, in place of what `make` left there.
    cdef void recall(self, State* state, const Memory* memories) noexcept nogil
    # Make unknown all that `seat` cannot see. States that look alike to it become the same bytes.
    cdef void conceal(self, State* state, int seat) noexcept nogil
    # Replace the unknown cards of a concealed state by random ones that fit `memory`.
    cdef void fill_in(self, State* state, const Memory* memory, Rng* rng) noexcept nogil
    cdef bint has_unknown_cards(self, const State* state) noexcept nogil
    # Whether the next step's moves and odds follow from the known cards, given each seat's memory.
    cdef bint can_step(self, const State* state, const Memory* memories) noexcept nogil


cdef inline void copy_state(Game game, State* target, const State* source) noexcept nogil:
    memcpy(target, source, game.state_size)


cdef inline void make_child(Game game, State* child, const State* parent, Move move) noexcept nogil:
    copy_state(game, child, parent)
    game.make(child, move)


cdef inline bint turn_goes_on(Game game, const State* state, int seat) noexcept nogil:
    """A turn is one player's moves up to the next draw."""
    return game.step(state) == DECISION and game.mover(state) == seat


cdef inline int make_traded(Game game, State* traded, const State* state, Move offer) noexcept nogil:
    """Make an offer and take it. Returns the seat that takes it, or -1 if that seat cannot. A game with
    trades lists two answers to an offer that can be taken: accepting, and then declining."""
    cdef Move answers[MAX_MOVES]
    make_child(game, traded, state, offer)
    cdef int other = game.mover(traded)
    if game.search_moves(traded, answers) == 1:
        return -1
    game.make(traded, answers[0])
    return other
