# The count relaxation with real hands and real chance, solved for every hand and deck of a node at once.
# tables.py makes the schedule, and its dtypes repeat these structs.
#
# From its siblings: FROM_COMPOST, REFRESHING, MOST_ARCS (count_graph); Layout, Workspace, hand_number and
# more (loss_tables).

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint64_t

from gourdian_ext.core cimport Timeline
from gourdian_ext.enums.pumpkin cimport Phase
from gourdian_ext.pumpkin cimport HAND_SIZE, Table
from gourdian_ext.search cimport Budget, time_is_up


cdef enum:
    NO_PLACE = -1

cdef struct Step:  # an arc
    int32_t target  # a job, or NO_PLACE if the arc leaves the graph
    int32_t loss
    int16_t card
    int16_t barred

cdef struct Job:  # a node
    int64_t table  # where its losses go for hands of two before the discard, or NO_PLACE
    int32_t slot   # where those for hands of three go, within the workspace; 0 if none are kept
    int32_t first_step
    int32_t last_step
    int16_t solved  # otherwise it gets no tables, only least losses
    int16_t refreshed
    Loss stop_loss
    # The results: the least loss with any deck and any hand of two or of three, and the position's own.
    Loss least_with_two
    Loss least_with_three
    Loss position_loss

cdef struct Schedule:
    Job* jobs
    const Step* steps
    Loss* tables
    int discard_loss
    const Table* position  # NULL unless it has the pool that is being solved


cdef inline bint keeps_pool(const Step* step) noexcept nogil:
    return step.card == FROM_COMPOST or step.card == REFRESHING


cdef inline int least_by(const Schedule* schedule, const Step* step) noexcept nogil:
    """The least loss that can follow from taking `step`, whatever the hand and the deck."""
    if step.target == NO_PLACE:
        return max(step.loss, 0)
    cdef const Job* target = &schedule.jobs[step.target]
    return max(step.loss + (target.least_with_three if keeps_pool(step) else target.least_with_two), 0)


cdef const Loss* losses_after(
    const Workspace* space, const Schedule* schedule, const Step* step, int hand
) noexcept nogil:
    cdef const Job* target = &schedule.jobs[step.target]
    if keeps_pool(step):
        return space.slots + target.slot * space.layouts[0].total[HAND_SIZE] + space.layouts[0].start[hand]
    return schedule.tables + target.table + space.layouts[step.card].start[smaller_hand[hand][step.card]]


cdef void choose_turn(Workspace* space, const Schedule* schedule, const Job* job, int hand) noexcept nogil:
    """With a full hand, the loss is the least of those of the arcs that it allows, and of stopping."""
    cdef const Step* with_tables[MOST_ARCS]
    cdef const Step* step
    cdef const uint8_t* cards = hands[hand].cards
    cdef int i, count = 0, most = job.stop_loss, in_hand = 1 << cards[0] | 1 << cards[1] | 1 << cards[2]
    cdef size_t decks = space.layouts[0].decks[hand]
    for i in range(job.first_step, job.last_step):
        step = &schedule.steps[i]
        if in_hand & step.barred or not (keeps_pool(step) or in_hand >> step.card & 1):
            continue
        if step.target != NO_PLACE and schedule.jobs[step.target].solved:
            with_tables[count] = step
            count += 1
        else:
            most = min(most, least_by(schedule, step))
    fill_losses(losses_of(space, hand), most, decks)
    for i in range(count):
        step = with_tables[i]
        if least_by(schedule, step) < most:
            lower_losses(losses_of(space, hand), losses_after(space, schedule, step, hand), step.loss, decks)


cdef int loss_at(Workspace* space, const Table* table, int price) noexcept nogil:
    cdef int hand = hand_number(&table.hands[0], HANDS)
    if Phase.PLAY < table.phase < Phase.DRAW:
        discard_from(space, price, space.by_size[2] if hand < THREE_CARDS else NULL, hand >= THREE_CARDS)
    return losses_of(space, hand)[deck_place(space.pool, hand, table.deck.copies)]


cdef void solve_node(Workspace* space, const Schedule* schedule, Job* job) noexcept nogil:
    cdef const Layout* layout = &space.layouts[0]
    cdef Loss* pairs = NULL if job.table == NO_PLACE else schedule.tables + job.table
    cdef int hand
    space.by_size[HAND_SIZE] = space.slots + job.slot * layout.total[HAND_SIZE]
    for hand in range(HANDS - 1, -1, -1):
        if layout.decks[hand] and hand >= THREE_CARDS:
            choose_turn(space, schedule, job, hand)
        elif layout.decks[hand]:
            average_draws(space, hand)
    if job.refreshed:
        redraw(space)
    elif job.slot or pairs != NULL:
        discard_from(space, schedule.discard_loss, pairs, job.slot != 0)
    elif schedule.position != NULL:
        job.position_loss = loss_at(space, schedule.position, schedule.discard_loss)
    if pairs != NULL:
        job.least_with_two = least_loss(pairs, layout.total[2])
    if job.slot:
        job.least_with_three = least_loss(space.by_size[HAND_SIZE], layout.total[HAND_SIZE])


cdef void pass_over_node(const Schedule* schedule, Job* job) noexcept nogil:
    """It is taken to have the best hand and deck for each of its arcs."""
    cdef int i, least = job.stop_loss
    for i in range(job.first_step, job.last_step):
        least = min(least, least_by(schedule, &schedule.steps[i]))
    job.least_with_two = job.least_with_three = job.position_loss = least


cdef bint solve_nodes(
    const Schedule* schedule, int first, int last, uint64_t pool, char* memory, Budget budget
) noexcept nogil:
    cdef Workspace space
    cdef int i
    set_up(&space, pool, memory)
    for i in range(first, last):
        if time_is_up(budget):
            return False
        if schedule.jobs[i].solved:
            solve_node(&space, schedule, &schedule.jobs[i])
        else:
            pass_over_node(schedule, &schedule.jobs[i])
    return True


cdef void* address_of(array) except NULL:
    """Of a contiguous array, which the caller keeps alive."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
    PyBuffer_Release(&view)
    return view.buf


def solve_pool(
    uint64_t pool, int first, int last, jobs, steps, tables, workspace, int discard_loss, Timeline position,
    Budget budget not None,
) -> bool:
    """Do the jobs from `first` to before `last`, which are all those of one pool. `position` is given if it
    has this pool. Returns whether they were finished in time."""
    cdef Schedule schedule = Schedule(
        <Job*>address_of(jobs), <Step*>address_of(steps), <Loss*>address_of(tables), discard_loss, NULL
    )
    cdef char* memory = <char*>address_of(workspace)
    cdef bint finished
    if position is not None:
        schedule.position = <const Table*>&position.now().state
    with nogil:
        finished = solve_nodes(&schedule, first, last, pool, memory, budget)
    return finished
