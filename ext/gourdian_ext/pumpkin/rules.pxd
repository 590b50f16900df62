# What a rules file and the choice of crows come to. No card's count or ability is fixed in code.

from libc.stdint cimport uint64_t, uint8_t

from gourdian_ext.enums.pumpkin cimport Ability, Crow, Detail, Measure, Region


cdef enum:
    UNKNOWN = 0     # a card whose face is not known
    SEEDLING = 1
    BABY_BOO = 3
    CINDERELLA = 8  # also the highest number
    CROOK_NECK = 9  # the first gourd
    CARDS = 11      # one more than the last card
    HAND_SIZE = 3
    MAX_PLAYERS = 3
    COMPOST_SIZE = 6
    HUNGRY_FINE = 2
    IDLE_LIMIT = 20
    FORBIDDEN = -1  # the price of a power that the rules do not allow

# Its seeds are base + each * (measure // per), kept from 0 to `most`.
cdef struct Card:
    int copies
    Ability ability
    int base
    int each               # 0 if nothing is measured
    int per
    int most
    Measure measure
    Region where
    int numbers            # bit n: plots showing n are counted
    int recycles           # bit n: this gourd may recycle a plot showing n
    bint include_self
    bint plain             # just base + each * (a run, or plots that show `numbers`), with `each` at least 0
    Detail detail          # what its seeds can depend on, with those of any card that it copies
    uint8_t crows          # plots under a crow are counted
    uint8_t empty          # cells with no plot are counted
    uint64_t number_bytes  # `numbers` as a mask for eight counts of one byte each

cdef struct Rules:
    Card cards[CARDS]
    uint8_t compost[COMPOST_SIZE + 1]  # the top card when this many are left; UNKNOWN for none
    int players
    Crow crows[2]
    int greedy           # Greedy's index in `crows`, or -1
    bint has_direction   # some face tells rows from columns, so a quarter turn changes the patch's worth
    bint hungry_highest
    bint scarecrow
    int refresh_price
    int discard_price
    bint gourds_leave    # there are gourds, and one at the bottom of a recycled stack leaves the game
    int turn_limit       # if gourds come round again; otherwise 0, since the cards run out


cdef inline bint is_gourd(int card) noexcept nogil:
    return card >= CROOK_NECK


cdef inline int number_of(int card) noexcept nogil:
    return SEEDLING if is_gourd(card) else card


cdef inline int seeds_at(const Card* face, int measure) noexcept nogil:
    if face.plain:
        return face.base + face.each * measure
    return max(0, min(face.base + face.each * (measure // face.per), face.most))


cdef inline bint counts_itself(const Card* face, int number) noexcept nogil:
    """For a card that shows `number`, and is not under a crow."""
    return face.include_self & face.numbers >> number


cdef inline bint can_be_copied(const Card* face) noexcept nogil:
    return face.ability != Ability.MOVE and face.ability != Ability.COPY


cdef inline bint has_gourds(const Rules* rules) noexcept nogil:
    return rules.gourds_leave or rules.turn_limit > 0


cdef inline bint has_crow(const Rules* rules, Crow crow) noexcept nogil:
    return rules.crows[0] == crow or rules.crows[1] == crow


cdef inline int most_spent(const Rules* rules, bint refresh_used, int turns) noexcept nogil:
    """In solitaire: Refresh, and in each turn a scarecrow on a 7, a fine and two extra discards."""
    cdef int each_turn = CINDERELLA - 1 + HUNGRY_FINE + 2 * max(rules.discard_price, 0)
    return (0 if refresh_used else max(rules.refresh_price, 0)) + each_turn * turns
