"""What a hand is worth in the ladder game, if only its next play is limited to the cards that it holds.

For games without Hungry, in which no fine is ever waived.
"""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.string cimport memcmp

from gourdian_ext.core.rng cimport hash_words
from gourdian_ext.core.timeline cimport Timeline
from gourdian_ext.pumpkin.hand cimport copies_in
from gourdian_ext.pumpkin.relaxed.climb cimport climb_of
from gourdian_ext.pumpkin.relaxed.ladder cimport (
    MAX_LANDINGS, Landing, can_cover, cover, credit, has_ended, land, list_landings, refresh,
)
from gourdian_ext.pumpkin.rules cimport FORBIDDEN, HAND_SIZE, Rules
from gourdian_ext.pumpkin.table cimport Table


cdef enum:
    UNPLAYABLE = -1000000


cdef class Menus:
    """A cache, for one thread."""

    def __cinit__(self, Ceilings ceilings not None, size_t memory):
        self.ceilings, self.capacity = ceilings, memory // sizeof(Menu) + 1
        self.cache = <Menu*>PyMem_RawCalloc(self.capacity, sizeof(Menu))
        if self.cache == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.cache)

    def expected_gain(self, Timeline position not None) -> float:
        """For checking it against real draws. `position` is at one, or at the start of a turn."""
        cdef Climb climb
        climb_of(<const Table*>&position.now().state, &climb)
        cdef Menu menu = self.of(&climb)
        return expected_gain(&menu, &climb)

    cdef Menu of(self, const Climb* climb) noexcept nogil:
        cdef const Rules* rules = self.ceilings.rules
        cdef Ladder ladder = climb.ladder
        cdef Menu* cached = &self.cache[hash_words(&ladder, sizeof(Ladder) // 8) % self.capacity]
        if memcmp(&cached.ladder, &ladder, sizeof(Ladder)) == 0:
            return cached[0]
        cdef Menu menu
        cdef int card, place
        menu.ladder, menu.ceiling, menu.stuck, menu.anyway = ladder, self.ceilings.of(&ladder).gain, 0, 0
        for card in range(1, LEVELS):
            menu.gains[card], place = UNPLAYABLE, card - 1
            if climb.deck[card] or climb.discard[card] or copies_in(&climb.hand, card):
                menu.gains[card] = self._gain(ladder, card)
            while place > 0 and menu.gains[menu.cards[place - 1]] < menu.gains[card]:
                menu.cards[place] = menu.cards[place - 1]
                place -= 1
            menu.cards[place] = card
        ladder.compost_left -= ladder.compost_left > 0
        menu.gains[COMPOST_CARD] = self._gain(ladder, rules.compost[climb.ladder.compost_left])
        if not ladder.refresh_used and rules.refresh_price != FORBIDDEN:
            ladder = climb.ladder
            refresh(&ladder)
            menu.stuck = max(self.ceilings.of(&ladder).gain - rules.refresh_price, 0)
            menu.anyway = menu.stuck if rules.greedy >= 0 and climb.ladder.perch[rules.greedy] else 0
        if not self.ceilings.meter.spent:  # otherwise it is true, but looser than a later try would make it
            cached[0] = menu
        return menu

    cdef int _gain(self, Ladder ladder, int card) noexcept nogil:
        if not can_cover(&ladder, card):
            return UNPLAYABLE
        cover(&ladder, card)
        cdef Landing landings[MAX_LANDINGS]
        cdef int i, best = UNPLAYABLE, seeds = credit(self.ceilings.rules, &ladder, card)
        if has_ended(&ladder):
            return seeds
        for i in range(list_landings(self.ceilings.rules, &ladder, card, landings)):
            land(&ladder, landings[i])
            best = max(best, seeds - landings[i].price + self.ceilings.of(&ladder).gain)
        return best


cdef double expected_gain(const Menu* menu, const Climb* climb) noexcept nogil:
    cdef int i, draw, card, held = menu.gains[COMPOST_CARD], draws = HAND_SIZE - climb.hand.size
    cdef const uint8_t* pile = &climb.deck[0]
    for i in range(HAND_SIZE):
        held = max(held, menu.gains[climb.hand.cards[i]])
    if pile[0] < draws:  # the whole deck is drawn, and the rest comes from the discard pile
        for card in range(1, LEVELS):
            held = max(held, menu.gains[card]) if pile[card] else held
        draws -= pile[0]
        pile = &climb.discard[0]

    # Going down from the best card: the chance to have drawn none of those so far.
    cdef double before, missed = 1, total = 0
    cdef int worse = pile[0]
    for i in range(LEVELS - 1):
        card = menu.cards[i]
        if menu.gains[card] <= held:
            break
        before, missed, worse = missed, 1, worse - pile[card]
        for draw in range(draws):
            missed *= max(worse - draw, 0) / <double>(pile[0] - draw)
        total += (before - missed) * max(menu.gains[card], menu.anyway)
    return total + missed * (menu.stuck if held == UNPLAYABLE else max(held, menu.anyway))
