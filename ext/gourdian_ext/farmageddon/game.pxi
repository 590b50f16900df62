# Farmageddon behind the game interface.
#
# From its siblings: Rules, Farm, list_actions and the fields of a move, the menu of offers, make_move and
# back_to_draw, Knowledge with its functions, and noticed_by and cards_among.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from gourdian_ext.core cimport (
    CHANCE, DECISION, MAX_MOVES, MAX_SEATS, MEMORY_WORDS, OVER, Game, Memory, Move, Outcomes, Rng, State,
    Step, below, hash_words,
)
from gourdian_ext.enums.farmageddon cimport Card, Kind, Phase


assert sizeof(Farm) <= sizeof(State) and sizeof(Farm) % 8 == 0
assert sizeof(Knowledge) <= sizeof(Memory)
assert <int>MAX_PLAYERS <= <int>MAX_SEATS


cdef class FarmGame(Game):
    cdef Rules rules

    def __init__(self, rules: dict[str, object]) -> None:
        """`rules` has the fields of the struct `Rules`."""
        self.rules = rules
        self.seats = self.rules.players
        self.state_size = sizeof(Farm)

    cdef int mover(self, const State* state) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        return offered_to(farm.offer) if farm.phase == Phase.ANSWER else farm.seat

    cdef Step step(self, const State* state) noexcept nogil:
        cdef int phase = (<const Farm*>state).phase
        return DECISION if phase < Phase.DRAW else OVER if phase == Phase.OVER else CHANCE

    cdef int legal_moves(self, const State* state, Move* moves) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        return add_menu(&self.rules, farm, moves, list_actions(&self.rules, farm, moves))

    cdef int search_moves(self, const State* state, Move* moves) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        cdef int count = drop_mirror_images(farm, moves, list_actions(&self.rules, farm, moves))
        cdef int i, kept = count
        for i in range(count, add_menu(&self.rules, farm, moves, count)):
            moves[kept] = moves[i]
            kept += might_be_accepted(farm, moves[i]) and not was_declined(farm, moves[i])
        return kept

    cdef bint is_long_shot(self, Move move) noexcept nogil:
        return kind_of(move) == Kind.OFFER

    cdef bint is_legal(self, const State* state, Move move) noexcept nogil:
        if kind_of(move) == Kind.OFFER:
            return can_offer(&self.rules, <const Farm*>state, move)
        return Game.is_legal(self, state, move)

    cdef Move random_move(self, const State* state, Rng* rng) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef Menu menu
        cdef int count = list_actions(&self.rules, <const Farm*>state, moves)
        fill_menu(&self.rules, <const Farm*>state, &menu)
        cdef int index = below(rng, count + menu.size)
        return moves[index] if index < count else menu_item(&menu, index - count)

    cdef void outcomes(self, const State* state, Outcomes* outcomes) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        cdef int card, count = 0, total = 0, back = back_to_draw(&self.rules, farm)
        for card in range(first_card(back), end_card(back)):
            outcomes.moves[count] = encode(Kind.DRAW, card, 0)
            outcomes.ways[count] = farm.decks.copies[card]
            count += farm.decks.copies[card] > 0
            total += farm.decks.copies[card]
        outcomes.count, outcomes.total = count, total

    cdef void make(self, State* state, Move move) noexcept nogil:
        make_move(&self.rules, <Farm*>state, move)

    cdef int score(self, const State* state, int seat) noexcept nogil:
        return (<const Farm*>state).money[seat]

    cdef Move observe(self, const State* state, Move move, int seat) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        cdef bint hidden = (
            kind_of(move) == Kind.DRAW
            or kind_of(move) == Kind.COMPOST and card_of(move) != NO_CARD
            or kind_of(move) == Kind.TAKE and seat != farm.other
        )
        if seat == farm.seat or not hidden:
            return move
        # Only the card's back shows, and the first card with that back stands for them all.
        return encode(kind_of(move), first_card(back_of(card_of(move))), target_of(move))

    cdef bint reveals(self, Move move) noexcept nogil:
        return move == encode(Kind.FARM, Card.FUTURES, target_of(move))

    cdef uint64_t public_key(self, const State* state) noexcept nogil:
        return hash_words(state, (<const char*>(<const Farm*>state).hands - <const char*>state) // 8)

    cdef void remember(self, const State* state, Move move, int seat, Memory* memory) noexcept nogil:
        update_knowledge(&self.rules, <const Farm*>state, move, seat, <Knowledge*>memory)

    cdef void recall(self, State* state, const Memory* memories) noexcept nogil:
        cdef Farm* farm = <Farm*>state
        cdef const Knowledge* known
        cdef int viewer, holder
        farm.trade = 0
        for holder in range(self.seats):
            farm.noticed[holder] = farm.doubted[holder] = 0
        for viewer in range(self.seats):
            known = <const Knowledge*>&memories[viewer]
            memcpy(farm.buried[viewer], &known.composted[<int>Card.WHEAT], sizeof(farm.buried[0]))
            for holder in range(self.seats):
                farm.noticed[holder] |= noticed_by(viewer, cards_among(known.hands[holder].holds))
                farm.doubted[holder] |= noticed_by(viewer, cards_among(known.hands[holder].held))

    cdef void conceal(self, State* state, int seat) noexcept nogil:
        conceal_cards(&self.rules, <Farm*>state, seat)

    cdef void fill_in(self, State* state, const Memory* memory, Rng* rng) noexcept nogil:
        deal_unknown_cards(&self.rules, <Farm*>state, <const Knowledge*>memory, rng)

    cdef bint has_unknown_cards(self, const State* state) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        cdef int seat
        for seat in range(self.seats):
            if not is_known(&farm.hands[seat]):
                return True
        return not is_known(&farm.face_down)

    cdef bint can_step(self, const State* state, const Memory* memories) noexcept nogil:
        cdef const Farm* farm = <const Farm*>state
        cdef int seat, word
        if self.step(state) == DECISION:
            return is_known(&farm.hands[farm.other if farm.phase == Phase.TAKE else self.mover(state)])
        if self.step(state) == OVER or not self.has_unknown_cards(state):
            return True
        # Any unseen card is as likely to be drawn as any other, unless some are remembered.
        for seat in range(self.seats):
            for word in range(MEMORY_WORDS):
                if memories[seat].words[word]:
                    return False
        return True


cdef int add_menu(const Rules* rules, const Farm* farm, Move* moves, int count) noexcept nogil:
    cdef Menu menu
    cdef int i
    fill_menu(rules, farm, &menu)
    for i in range(menu.size):
        moves[count + i] = menu_item(&menu, i)
    return count + menu.size
