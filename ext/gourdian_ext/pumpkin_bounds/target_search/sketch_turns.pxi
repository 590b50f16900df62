# One turn on a sketch. Each real turn maps to one of these, with no fewer seeds, that records only what is
# true of the real patch.
#
# From its siblings: Dealer and Needs (dealers), Sketch (sketches), fits_grid (embedding), sketched_flights
# (sketch_crows), own_credit (credits) and fine_paid (turns).

from gourdian_ext.core cimport count_bits
from gourdian_ext.enums.pumpkin cimport Ability, Crow, Measure, Region, Sketching
from gourdian_ext.pumpkin cimport (
    CINDERELLA, HUNGRY_FINE, NO_PLOT, SEEDLING, Card, Plots, Rules, counts_itself, only, seeds_at, take_plot,
)
from gourdian_ext.search cimport count_nodes


cdef struct SketchedTurn:
    Sketching level
    Relaxed cards  # after the play
    Needs needs
    int played     # the plot


cdef inline bint counts_plots_in(const Card* face, Region where) noexcept nogil:
    """Whether it gains from more plots of some numbers in that region, and from nothing else."""
    return (
        face.ability == Ability.COUNT and face.where == where and face.measure == Measure.PLOTS
        and face.each > 0 and not face.crows and not face.empty
    )


cdef class SketchedTurns:
    """Each method tries every way to go on with a turn, and says whether one can reach `target`."""

    cdef const Rules* rules
    cdef Dealer dealer
    cdef Ceilings ceilings  # whose counter and budget are this search's too
    cdef int target
    cdef Drawing drawing

    cdef bint can_reach(
        self, const Sketch* sketch, const Relaxed* cards, int score, Sketching level
    ) noexcept nogil:
        """From the start of a turn. True is always a safe answer."""
        return True

    cdef inline bint is_spent(self) noexcept nogil:
        count_nodes(&self.ceilings.meter, self.ceilings.budget, 1)
        return self.ceilings.meter.spent

    cdef bint try_turns(
        self, const Sketch* sketch, const Relaxed* cards, int score, Sketching level
    ) noexcept nogil:
        cdef Play plays[MOST_PLAYS]
        cdef SketchedTurn turn
        cdef int i, count = self.dealer.list_plays(cards, plays)
        turn.level = level
        for i in range(count):
            turn.cards = cards[0]
            if self.dealer.try_play(&turn.cards, plays[i], score, self.target, &turn.needs):
                if self._try_plots(sketch, &turn, plays[i].card, score):
                    return True
        cdef Sketch crowless = sketch[0]
        crowless.perch[0] = crowless.perch[1] = NO_PLOT
        turn.cards = cards[0]
        return self.dealer.refresh(&turn.cards, count) and self.can_reach(
            &crowless, &turn.cards, score - self.rules.refresh_price, level
        )

    cdef bint _try_plots(self, const Sketch* sketch, SketchedTurn* turn, int card, int score) noexcept nogil:
        cdef Sketch after
        cdef Plots plots = unlike_plots(sketch, sketch.showing[card - 1] & ~perched_on(sketch), 0)
        cdef int is_dark
        for is_dark in range(2 if card == SEEDLING else 0):
            after = sketch[0]
            turn.played = add_sketched_plot(&after, SEEDLING, is_dark)
            if self._activate(&after, turn, turn.played, 0, score):
                return True
        while plots:
            after, turn.played = sketch[0], take_plot(&plots)
            cover_sketched_plot(&after, turn.played)
            if self._activate(&after, turn, turn.played, 0, score):
                return True
        return False

    cdef bint _activate(
        self, const Sketch* sketch, const SketchedTurn* turn, int plot, Plots activated, int score
    ) noexcept nogil:
        """A face whose geometry a sketch cannot show gets its credit from the counts."""
        cdef int card = sketch.number[plot]
        cdef const Card* face = &self.rules.cards[card]
        if face.ability == Ability.MOVE:
            return self._try_moves(sketch, turn, activated | only(plot), score + face.base)
        cdef int seeds = own_credit(self.rules, &turn.cards.counts, card)
        if score + seeds < turn.needs.before_crows:
            return False
        if face.ability == Ability.SEQUENCE and face.each > 0:
            return self._try_runs(sketch, turn, plot, plot, -1, 1, score)
        if counts_plots_in(face, Region.ADJACENT):
            return self._try_neighbours(sketch, turn, plot, every_plot(sketch), score)
        if counts_plots_in(face, Region.GROUP):
            seeds = min(seeds, seeds_at(face, largest_group(sketch, plot, face) + counts_itself(face, card)))
        return self._try_scarecrows(sketch, turn, score + seeds)

    cdef bint _try_moves(
        self, const Sketch* sketch, const SketchedTurn* turn, Plots activated, int score
    ) noexcept nogil:
        """A moved plot may take either colour. The real Gooligan may have nothing that it can move."""
        cdef Plots plots = unlike_plots(sketch, every_plot(sketch) & ~perched_on(sketch) & ~activated, 0)
        cdef Sketch after
        cdef int plot, _
        if self.is_spent():
            return True
        while plots:
            after, plot = sketch[0], take_plot(&plots)
            pick_up(&after, plot, turn.level >= Sketching.GHOSTS)
            for _ in range(2):
                if self._activate(&after, turn, plot, activated, score):
                    return True
                after.dark ^= only(plot)
        return self._try_scarecrows(sketch, turn, score)

    cdef bint _try_runs(
        self, const Sketch* sketch, const SketchedTurn* turn, int plot, int end, int step, int length,
        int score,
    ) noexcept nogil:
        """Extend a run through `plot` from its `end`, first downwards and then upwards. A real run does not
        stop beside a plot with the next number."""
        cdef int other, card = sketch.number[plot], number = sketch.number[end] + step
        cdef const Card* face = &self.rules.cards[card]
        cdef Plots onward = sketch.showing[number] & of_other_colour(sketch, end) if number < LEVELS else 0
        cdef int most_to_add = CINDERELLA + 1 - number if step > 0 else number + CINDERELLA - card
        if score + seeds_at(face, length + most_to_add) < turn.needs.before_crows:
            return False
        if onward and turn.level == Sketching.COLOURS:
            return self._try_runs(sketch, turn, plot, take_plot(&onward), step, length + 1, score)
        cdef Plots choices = unlike_plots(sketch, onward, only(turn.played))
        cdef Sketch after
        while choices:
            after, other = sketch[0], take_plot(&choices)
            if link(&after, end, other):
                if self._try_runs(&after, turn, plot, other, step, length + 1, score):
                    return True
        if sketch.links[end] & onward:
            return False
        if step < 0:
            return self._try_runs(sketch, turn, plot, plot, 1, length, score)
        return self._try_if_it_fits(sketch, turn, score + seeds_at(face, length))

    cdef bint _try_neighbours(
        self, const Sketch* sketch, const SketchedTurn* turn, int plot, Plots undecided, int score
    ) noexcept nogil:
        """Link `plot` to any of the `undecided` plots that its face counts."""
        cdef const Card* face = &self.rules.cards[sketch.number[plot]]
        cdef Plots counted = showing_among(sketch, face.numbers) & of_other_colour(sketch, plot)
        cdef Plots choices = counted & undecided & ~sketch.links[plot]
        cdef int other, more = min(count_bits(choices), free_sides(sketch, plot))
        cdef int known = count_bits(counted & sketch.links[plot]) + counts_itself(face, sketch.number[plot])
        if turn.level == Sketching.COLOURS:
            return self._try_scarecrows(sketch, turn, score + seeds_at(face, known + more))
        if score + seeds_at(face, known + more) < turn.needs.before_crows:
            return False
        cdef Sketch after
        choices = unlike_plots(sketch, choices, only(turn.played))
        while choices:
            after, other = sketch[0], take_plot(&choices)
            if link(&after, plot, other):
                if self._try_neighbours(&after, turn, plot, ~(only(other + 1) - 1), score):
                    return True
        return self._try_if_it_fits(sketch, turn, score + seeds_at(face, known))

    cdef inline bint _try_if_it_fits(
        self, const Sketch* sketch, const SketchedTurn* turn, int score
    ) noexcept nogil:
        return (
            score >= turn.needs.before_crows
            and (turn.level == Sketching.COLOURS or fits_grid(sketch, &self.drawing))
            and self._try_scarecrows(sketch, turn, score)
        )

    cdef bint _try_scarecrows(self, const Sketch* sketch, const SketchedTurn* turn, int score) noexcept nogil:
        """The card has scored."""
        if score < turn.needs.before_crows:
            return False
        if has_ended(&turn.cards.counts) or self.is_spent():
            return True
        cdef Sketch after = sketch[0]
        cdef Plots plots = every_plot(sketch) & ~perched_on(sketch) if self.rules.scarecrow else 0
        cdef int plot
        if self._try_flights(&after, turn, 0, NO_PLOT, NO_PLOT, score):
            return True
        plots = unlike_plots(sketch, plots, only(turn.played))
        while plots:
            plot = take_plot(&plots)
            if self._try_flights(&after, turn, 0, plot, NO_PLOT, score - sketch.number[plot]):
                return True
        return False

    cdef bint _try_flights(
        self, Sketch* sketch, const SketchedTurn* turn, int crow, int scarecrow, int vacated, int score
    ) noexcept nogil:
        """It leaves `sketch` as it was, unless it succeeds."""
        if crow == 2:
            return self._try_hands(sketch, turn, score)
        if crow == 0 and score < turn.needs.after_scarecrow:
            return False
        cdef Flights flights = sketched_flights(self.rules, sketch, crow, scarecrow, turn.played, vacated)
        cdef Plots targets = unlike_plots(sketch, flights.targets, only(vacated))
        cdef int start = sketch.perch[crow]
        if flights.may_stay and self._try_flights(sketch, turn, crow + 1, scarecrow, NO_PLOT, score):
            return True
        while targets:
            sketch.perch[crow] = take_plot(&targets)
            if self._try_flights(sketch, turn, crow + 1, scarecrow, start, score):
                return True
        if flights.may_leave:
            sketch.perch[crow] = NO_PLOT
            if self.rules.crows[crow] == Crow.HUNGRY:
                score -= fine_paid(HUNGRY_FINE, score)
            if self._try_flights(sketch, turn, crow + 1, scarecrow, start, score):
                return True
        sketch.perch[crow] = start
        return False

    cdef bint _try_hands(self, const Sketch* sketch, const SketchedTurn* turn, int score) noexcept nogil:
        cdef int i, first = number_under(sketch, 0), second = number_under(sketch, 1)
        if score < turn.needs.after_crows[first][second]:
            return False
        cdef NextHand hands[MOST_HANDS]
        cdef Relaxed cards = turn.cards
        cards.counts.perch[0], cards.counts.perch[1] = first, second
        for i in range(0 if score >= self.target else self.dealer.list_hands(&cards, hands)):
            if self.can_reach(sketch, &hands[i].cards, score - hands[i].price, turn.level):
                return True
        return score >= self.target


cdef inline int largest_group(const Sketch* sketch, int plot, const Card* face) noexcept nogil:
    """The most other plots that the face can count in the group of `plot`. In a connected set of cells, the y
    of one colour have at most 3y + 1 neighbours."""
    cdef Plots counted = showing_among(sketch, face.numbers) | only(plot)
    cdef int unlike = count_bits(counted & of_other_colour(sketch, plot))
    cdef int alike = count_bits(counted) - unlike
    return min(alike, 3 * unlike + 1) + min(unlike, 3 * alike + 1) - 1
