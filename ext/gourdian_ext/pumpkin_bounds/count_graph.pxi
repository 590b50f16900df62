# The count relaxation as a graph, for the real-chance bound. Python keeps the graph (count_graph.py, whose
# dtypes repeat these structs), and asks here for the arcs that leave its nodes.
#
# A node is a set of count states that differ only in where the crows are. It may make any turn that one of
# them may, so the choice of which states share a node affects only how tight the bound is.
#
# From its siblings: Counts, Landing, crow_free and more (counts); credit (credits); Play, RelaxedTurn,
# play_turn and more (turns); Ceilings, most_gained, count_spare (ceilings).

from libc.stdint cimport INT32_MIN, INT64_MAX, int16_t, int32_t, uint64_t
from libc.string cimport memcpy, memset

from gourdian_ext.core cimport Timeline, lowest_bit
from gourdian_ext.enums.pumpkin cimport Crow, Phase
from gourdian_ext.pumpkin cimport CINDERELLA, HAND_SIZE, SEEDLING, Rules, Table, most_spent
from gourdian_ext.search cimport Budget


cdef enum:
    FROM_COMPOST = 0  # an arc's `card`, as is the next, if it is none from the hand
    REFRESHING = LEVELS
    ANY_PERCH = LEVELS
    MOST_ARCS = LEVELS * MAX_LANDINGS + 1

cdef struct GraphNode:
    uint64_t key      # 0 if the game is over
    uint64_t perches  # bit 8 a + b: it has the state with the crows on numbers a and b
    uint64_t pool     # a byte for each card: its copies in the hand, the deck and the discard pile

cdef struct GraphArc:
    GraphNode target
    int32_t ceiling  # the most that any game can gain from the target on
    int32_t gain
    int32_t source
    int16_t card
    int16_t barred  # bit c: a hand that holds card c cannot take this arc

# The arcs from one node, as they are listed.
cdef struct ArcList:
    GraphArc arcs[MOST_ARCS]
    int count
    int source
    int least_score  # in any real game, from the start of this turn to the start of the next


cdef uint64_t packed(const Counts* counts) noexcept nogil:
    cdef uint64_t key = counts.refresh_used << 3 | counts.compost_left
    cdef int number
    for number in range(1, CINDERELLA):
        key = key << 5 | counts.showing[number]
    return key << 8 | counts.perch[0] << 4 | counts.perch[1]


cdef Counts unpacked(uint64_t key) noexcept nogil:
    """With the crows off the table."""
    cdef Counts counts
    cdef int number
    memset(&counts, 0, sizeof(Counts))
    key >>= 8
    for number in range(CINDERELLA - 1, 0, -1):
        counts.showing[number] = key & 31
        key >>= 5
    counts.compost_left, counts.refresh_used = key & 7, key >> 3
    return counts


cdef uint64_t node_key(const Rules* rules, Counts counts) noexcept nogil:
    """It leaves out Greedy, which the relaxation lets go almost anywhere, and a crow that blocks nothing."""
    cdef Counts named = counts
    cdef int index, room
    if rules.greedy >= 0:
        counts.perch[rules.greedy] = 0
    for index in range(2):
        if rules.crows[index] == Crow.HUNGRY:
            continue
        # Shy will follow the first crow to its number, by when a play may have covered one more plot of it.
        room = crow_free(&counts, counts.perch[index]) - (index == 0 and rules.crows[1] == Crow.SHY)
        if room > 0 or counts.perch[index] == 0 or rules.greedy == 0:
            named.perch[index] = ANY_PERCH
    return packed(&named)


cdef void add_arc(Ceilings ceilings, ArcList* out, const Counts* counts, int card, int gain) noexcept nogil:
    """Arcs for the same card to the same node are merged. A card's arcs must be added together."""
    cdef int spare[LEVELS]
    cdef bint goes_on = count_spare(ceilings.rules, counts, spare) >= HAND_SIZE and not has_ended(counts)
    cdef uint64_t key = node_key(ceilings.rules, counts[0]) if goes_on else 0
    cdef int i = out.count - 1
    while i >= 0 and out.arcs[i].card == card and out.arcs[i].target.key != key:
        i -= 1
    if i < 0 or out.arcs[i].card != card:
        i = out.count
        out.arcs[i] = GraphArc(GraphNode(key, 0, 0), 0, gain, out.source, card, 0)
        out.count += 1
    cdef GraphArc* arc = &out.arcs[i]
    arc.gain = max(arc.gain, gain)
    if goes_on:
        arc.ceiling = max(arc.ceiling, most_gained(ceilings.of(counts), out.least_score))
        arc.target.perches |= <uint64_t>1 << 8 * counts.perch[0] + counts.perch[1]
        for i in range(1, LEVELS):
            arc.target.pool |= <uint64_t>spare[i] << 8 * (i - 1)


cdef void note_turn(const RelaxedTurn* turn, int least_score, int* gains) noexcept nogil:
    """Raise `gains`, which go by the perches after the crows have flown, to what this turn can gain."""
    cdef const Landing* landing
    cdef int i, perches, gain
    if not turn.ends:
        gains[0] = max(gains[0], turn.seeds)
    for i in range(turn.ends):
        landing = &turn.landings[i]
        perches = 8 * landing.perch[0] + landing.perch[1]
        gain = turn.seeds - cost_of(landing[0], least_score + turn.seeds)
        gains[perches] = max(gains[perches], gain)


cdef void add_play(Ceilings ceilings, ArcList* out, Counts counts, uint64_t perches, int card) noexcept nogil:
    cdef int gains[MAX_LANDINGS]
    cdef int i, played = card if card != FROM_COMPOST else ceilings.rules.compost[counts.compost_left]
    cdef RelaxedTurn turn
    for i in range(MAX_LANDINGS):
        gains[i] = INT32_MIN
    while perches:
        perch_on(&counts, lowest_bit(perches))
        perches &= perches - 1
        if can_cover(&counts, played):
            play_turn(ceilings.rules, counts, Play(played, card == FROM_COMPOST), &turn)
            note_turn(&turn, out.least_score, gains)
    for i in range(MAX_LANDINGS):
        if gains[i] != INT32_MIN:
            perch_on(&turn.counts, i)
            add_arc(ceilings, out, &turn.counts, card, gains[i])


cdef inline void perch_on(Counts* counts, int perches) noexcept nogil:
    counts.perch[0], counts.perch[1] = perches // 8, perches % 8


cdef void add_refresh(Ceilings ceilings, ArcList* out, Counts counts, uint64_t perches) noexcept nogil:
    """It is barred by the cards that could be played in every state that allows it."""
    cdef const Rules* rules = ceilings.rules
    cdef int card, barred = -1
    while perches:
        perch_on(&counts, lowest_bit(perches))
        perches &= perches - 1
        if may_refresh(rules, &counts, can_cover(&counts, rules.compost[counts.compost_left])):
            for card in range(SEEDLING, LEVELS):
                barred &= ~(may_refresh(rules, &counts, can_cover(&counts, card)) << card)
            barred &= ~1
    if barred != -1:
        refresh(&counts)
        add_arc(ceilings, out, &counts, REFRESHING, -rules.refresh_price)
        out.arcs[out.count - 1].barred = barred


cdef void add_turns(Ceilings ceilings, ArcList* out, const GraphNode* node, bint refresh_used) noexcept nogil:
    """A Refresh is remembered only until the next play, unless it was used before the graph starts."""
    cdef Counts counts = unpacked(node.key)
    cdef int card
    add_refresh(ceilings, out, counts, node.perches)
    counts.refresh_used = refresh_used
    for card in range(LEVELS):
        if card == FROM_COMPOST or copies_in_pool(node.pool, card):
            add_play(ceilings, out, counts, node.perches, card)


cdef inline int copies_in_pool(uint64_t pool, int card) noexcept nogil:
    return pool >> 8 * (card - 1) & 255


cdef void add_start(Ceilings ceilings, ArcList* out, const Table* table) noexcept nogil:
    cdef Landing landings[MAX_LANDINGS]
    cdef Counts counts
    counts_of(table, &counts)
    if table.phase != Phase.MOVE and table.phase != Phase.SCARECROW:
        add_arc(ceilings, out, &counts, FROM_COMPOST, 0)
        return
    cdef int i, net, played = table.patch.number[table.crows.played]
    cdef int seeds = credit(ceilings.rules, &counts, played) if table.phase == Phase.MOVE else 0
    if has_ended(&counts):
        add_arc(ceilings, out, &counts, FROM_COMPOST, seeds)
        return
    for i in range(list_landings(ceilings.rules, &counts, played, landings)):
        land(&counts, landings[i])
        net = seeds - cost_of(landings[i], table.scores[0] + seeds)
        add_arc(ceilings, out, &counts, FROM_COMPOST, net)


def list_arcs(
    Timeline position not None, Ceilings ceilings not None, bytes nodes, int turn, Budget budget not None
) -> bytearray:
    """Those from `nodes`, which lie `turn` turns after the first that starts from `position`. With None,
    those from `position` itself to the end of its crow phase, which must not be half over."""
    cdef const Table* table = <const Table*>&position.now().state
    cdef char* packed_nodes = NULL if nodes is None else <char*>nodes
    cdef GraphNode node
    cdef ArcList out
    cdef size_t source
    out.least_score = max(table.scores[0] - most_spent(ceilings.rules, table.refresh_used, turn + 2), 0)
    ceilings.allow(budget, INT64_MAX)
    arcs = bytearray()
    for source in range(1 if nodes is None else len(nodes) // sizeof(GraphNode)):
        out.count, out.source = 0, source
        with nogil:
            if packed_nodes == NULL:
                add_start(ceilings, &out, table)
            else:
                memcpy(&node, packed_nodes + source * sizeof(GraphNode), sizeof(GraphNode))
                add_turns(ceilings, &out, &node, table.refresh_used)
        arcs += (<char*>out.arcs)[:out.count * sizeof(GraphArc)]
    return arcs
