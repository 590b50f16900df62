# The census of the faces that are not plain.
#
# A face's seeds only rise with its measure, or only fall. So the bound is its seeds at the largest measure
# that the counts allow, or at the smallest.
#
# From its siblings: only what pumpkin.pxd declares.

from gourdian_ext.enums.pumpkin cimport Ability, Measure, Region


# The plots that a face chooses are its own, if `own` is not 0, and `fewest` to `most` others from a pool.
cdef struct Pool:
    int showing[CINDERELLA + 1]
    int size
    int fewest
    int most
    int own       # the card's number, if it counts itself
    int excluded  # no fewer than the other plots that do not match


cdef int most_seeds_by_census(const Rules* rules, const Census* census, int card, bint copied) noexcept nogil:
    cdef const Card* face = &rules.cards[card]
    cdef bint rises = face.each > 0
    cdef int plots, number = number_of(card)
    cdef Pool pool
    if face.ability == Ability.SEQUENCE:
        return seeds_at(face, longest_run(rules, census.showing, number) if rises else 1)
    if face.empty:
        plots = (
            fewest_within(face.where, census.fewest_plots - 1) if rises
            else most_within(face.where, census.most_plots - 1)
        )
        return seeds_at(face, cells_in(face.where) - plots)
    fill_pool(face, census, number, copied, &pool)
    if face.ability == Ability.COPY:
        return seeds_at(face, most_copied(rules, census, &pool) if rises else 0)
    return seeds_at(face, largest_measure(face, &pool) if rises else smallest_measure(face, &pool))


cdef inline int fewest_within(Region where, int others) noexcept nogil:
    """The fewest plots in the region. For a group, it assumes that every plot matches."""
    if where == Region.PATCH or where == Region.GROUP:
        return others
    if where == Region.APART:
        return max(others - cells_in(Region.ADJACENT), 0)
    return where == Region.ADJACENT or where == Region.SURROUNDING or where == Region.LINES


cdef void fill_pool(
    const Card* face, const Census* census, int own_number, bint copied, Pool* pool
) noexcept nogil:
    cdef bint crows_known = census.perch[0] != NOWHERE and census.perch[1] != NOWHERE
    cdef int number, others
    pool.size = pool.excluded = 0
    for number in range(1, CINDERELLA + 1):
        others = census.showing[number] - (number == own_number)
        if not face.crows:
            pool.showing[number] = others * (face.numbers >> number & 1)
        elif crows_known:
            pool.showing[number] = (census.perch[0] == number) + (census.perch[1] == number)
        else:
            pool.showing[number] = min(census.showing[number], 2)
        pool.size += pool.showing[number]
        pool.excluded += others - pool.showing[number]
    pool.own = own_number * counts_itself(face, own_number)
    pool.most = min(pool.size, most_within(face.where, census.most_plots - 1))
    if face.crows:
        pool.most = min(pool.most, (census.perch[0] > 0) + (census.perch[1] > 0))
        pool.excluded = census.most_plots - 1 - (pool.size if crows_known and not copied else 0)
    pool.fewest = max(fewest_within(face.where, census.fewest_plots - 1) - pool.excluded, 0)
    if face.where == Region.GROUP and pool.excluded:
        pool.fewest = 0


cdef int most_copied(const Rules* rules, const Census* census, const Pool* pool) noexcept nogil:
    cdef int card, best = 0
    for card in range(1, CARDS):
        if card == CINDERELLA or not pool.showing[number_of(card)] or not census.showing[number_of(card)]:
            continue
        if rules.cards[card].copies and can_be_copied(&rules.cards[card]):
            best = max(best, most_seeds_among(rules, census, card, True))
    return best


cdef int largest_measure(const Card* face, const Pool* pool) noexcept nogil:
    cdef int number, amount = 0, itself = pool.own > 0
    if face.measure == Measure.SUM:
        return pool.own + sum_of_lowest(pool, pool.size) - sum_of_lowest(pool, pool.size - pool.most)
    if face.measure == Measure.HIGHEST:
        return max(pool.own, nth_lowest(pool, pool.size))
    if face.measure == Measure.LOWEST:
        if itself and not pool.fewest:
            return pool.own
        amount = nth_lowest(pool, pool.size + 1 - max(pool.fewest, 1))
        return min(amount, pool.own) if itself else amount
    if face.measure == Measure.NUMBERS:
        for number in range(1, CINDERELLA + 1):
            amount += pool.showing[number] > 0 and number != pool.own
        return min(amount, pool.most) + itself
    if face.measure == Measure.COMMONEST:
        for number in range(1, CINDERELLA + 1):
            amount = max(amount, min(pool.showing[number], pool.most) + (number == pool.own))
        return amount
    if face.measure == Measure.GROUPS:
        return min(pool.most + itself, most_groups(face, pool))
    if face.measure == Measure.LARGEST_GROUP and never_touch(face):
        return min(pool.most + itself, 1)
    return pool.most + itself


cdef int smallest_measure(const Card* face, const Pool* pool) noexcept nogil:
    cdef int itself = pool.own > 0, plots = pool.fewest + itself
    if plots == 0:
        return 0
    if face.measure == Measure.SUM:
        return pool.own + sum_of_lowest(pool, pool.fewest)
    if face.measure == Measure.HIGHEST:
        return max(pool.own, nth_lowest(pool, pool.fewest))
    if face.measure == Measure.LOWEST:
        if not pool.size:
            return pool.own
        return min(nth_lowest(pool, 1), pool.own) if itself else nth_lowest(pool, 1)
    if face.measure == Measure.NUMBERS:
        return fewest_numbers(pool[0])
    if face.measure == Measure.COMMONEST:
        return least_commonest(pool, plots)
    if face.measure == Measure.GROUPS:
        return plots if never_touch(face) else 1
    if face.measure == Measure.LARGEST_GROUP:
        return (plots - 1) // most_groups(face, pool) + 1
    return plots


cdef inline bint never_touch(const Card* face) noexcept nogil:
    """Whether each chosen plot is sure to be a group of its own."""
    return face.where == Region.DIAGONAL or face.where == Region.ADJACENT and not face.include_self


cdef int most_groups(const Card* face, const Pool* pool) noexcept nogil:
    cdef int itself = pool.own > 0
    if face.where == Region.ADJACENT or face.where == Region.GROUP:
        return 1 if itself else 4
    if face.where == Region.DIAGONAL or face.where == Region.SURROUNDING:
        return 4 + itself
    if face.where == Region.PATCH:  # taking a plot out of a group leaves at most four
        return 1 + 3 * (pool.excluded + 1 - itself)
    return max(pool.most + itself, 1)


cdef int sum_of_lowest(const Pool* pool, int plots) noexcept nogil:
    cdef int number, taken, total = 0
    for number in range(1, CINDERELLA + 1):
        taken = max(min(plots, pool.showing[number]), 0)
        total += number * taken
        plots -= taken
    return total


cdef inline int nth_lowest(const Pool* pool, int place) noexcept nogil:
    """Counting from 1; 0 if the pool has no such plot."""
    return sum_of_lowest(pool, place) - sum_of_lowest(pool, place - 1)


cdef int fewest_numbers(Pool pool) noexcept nogil:
    """Take the card's own number first, and then always the commonest that is left."""
    cdef int number, taken = pool.own, numbers = 0
    pool.showing[0] = 0
    while numbers < CINDERELLA and (taken or pool.fewest > 0):
        for number in range(1, CINDERELLA + 1 if taken == 0 else 0):
            taken = number if pool.showing[number] > pool.showing[taken] else taken
        pool.fewest -= pool.showing[taken]
        pool.showing[taken], taken, numbers = 0, 0, numbers + 1
    return numbers


cdef int least_commonest(const Pool* pool, int plots) noexcept nogil:
    """Spread the plots over the numbers as evenly as the pool allows."""
    cdef int number, commonest = 0, placed = 0
    while placed < plots and commonest < plots:
        commonest += 1
        for number in range(1, CINDERELLA + 1):
            placed += pool.showing[number] + (number == pool.own) >= commonest
    return commonest
