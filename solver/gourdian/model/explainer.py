"""What a game contributes to the reasons for a turn: what to count in play-outs, and its words for that."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from gourdian.errors import capitalised
from gourdian.model.accounts import Source
from gourdian.model.samples import Samples
from gourdian_ext.core import Timeline

POINTS = "points"  # the topic of the figures that say where points came from
RIVALS = "rivals"  # their source for what the other seats gain, together
SUMS = "sums"  # the topic of any other amount of points
WON, LOST = "won", "lost"  # the topics of the events that end a game of several seats

_CLEAR = 3  # standard errors; more than the usual 2, since many differences are looked at
_LEAST_POINTS, _LEAST_SHARE = 0.75, 0.2  # a smaller difference is not worth a sentence


class Step(NamedTuple):
    """A move in a play-out, with every card known."""

    before: Timeline
    code: int
    gains: Sequence[int]  # to each seat's score
    own_turn: int  # 0 in the turn in question, 1 until the end of its mover's next, and so on


class Figure(NamedTuple):
    """Something that is counted in each play-out. An event counts 1 if it happens."""

    topic: str  # what the game's sentences ask for it by
    subject: Source  # a source of points, or an event's clause, such as "seat 2 harvests the wheat"
    places: tuple[str, ...] = ()


LEAD = Figure(SUMS, "lead")  # the mover's score at the end, less the mean of the other seats'

PlayOut = Mapping[Figure, float]  # one that is left out is 0


class Prospect(NamedTuple):
    """A turn, with its play-outs. Those of all turns are on the same deals, and cover the same span."""

    codes: list[int]
    end: Timeline  # the mover's view after the turn
    play_outs: Sequence[PlayOut] = ()


class Difference(NamedTuple):
    """In one figure, between the play-outs of two turns."""

    figure: Figure
    own: float  # the mean after the first turn
    other: float
    stderr: float | None

    @property
    def mean(self) -> float:
        return self.own - self.other

    @property
    def shares(self) -> str:
        """Of an event."""
        return f"{self.own:.0%} of the time, not {self.other:.0%}"

    @property
    def is_clear(self) -> bool:
        least = _LEAST_POINTS if self.figure.topic in (POINTS, SUMS) else _LEAST_SHARE
        return abs(self.mean) >= max(_CLEAR * (self.stderr or 0), least)


class Reason(NamedTuple):
    text: str
    places: tuple[str, ...] = ()  # what it is about, as a picture of the table names them
    evidence: tuple[Difference, ...] = ()  # what it claims of play-outs


class Comparison(NamedTuple):
    """A turn to be explained, beside another."""

    turn: Prospect
    other: Prospect
    other_name: str  # such as "the best turn"
    sign: int  # 1 if `turn` is the better of the two, and -1 if it is the worse

    def difference(self, figure: Figure) -> Difference:
        pairs = zip(self.turn.play_outs, self.other.play_outs, strict=False)
        counts = [(own.get(figure, 0), other.get(figure, 0)) for own, other in pairs]
        gaps, others = Samples.of(own - other for own, other in counts), sum(other for _, other in counts)
        return Difference(figure, (others + gaps.total) / gaps.count, others / gaps.count, gaps.stderr)

    def differences(self, *topics: str) -> list[Difference]:
        """The greatest first."""
        pairs = zip(self.turn.play_outs, self.other.play_outs, strict=False)
        figures = {figure for own, other in pairs for figure in (*own, *other) if figure.topic in topics}
        return sorted(map(self.difference, figures), key=lambda one: (-abs(one.mean), repr(one.figure)))

    def causes(self, good: Sequence[str] = (), bad: Sequence[str] = ()) -> list[Difference]:
        """The clear differences that favour the better turn, on topics that are good or bad for the mover."""

        def favours_better(one: Difference) -> bool:
            is_bad = one.figure.topic in bad or one.figure.subject == RIVALS
            return (one.mean * self.sign < 0) == is_bad

        return [one for one in self.differences(*good, *bad) if one.is_clear and favours_better(one)]

    def cause(self, figure: Figure) -> Difference | None:
        """The difference in one figure, if it is among the `causes` on its topic as a good one."""
        return next((one for one in self.causes([figure.topic]) if one.figure == figure), None)

    @property
    def other_name_first(self) -> str:
        """To begin a sentence."""
        return capitalised(self.other_name)

    @property
    def has_play_outs(self) -> bool:
        return bool(self.turn.play_outs and self.other.play_outs)

    @property
    def better(self) -> Prospect:
        return self.turn if self.sign > 0 else self.other

    @property
    def worse(self) -> Prospect:
        return self.other if self.sign > 0 else self.turn

    def event(self, difference: Difference) -> Reason:
        """Told of the turn after which it happens more often."""
        clause, own, other = difference.figure.subject, difference.own, difference.other
        if difference.mean > 0:
            text = f"After this, {clause} {own:.0%} of the time, against {other:.0%} after {self.other_name}."
        else:
            text = f"After {self.other_name}, {clause} {other:.0%} of the time, against {own:.0%} after this."
        return Reason(text, difference.figure.places, (difference,))


class Slip(NamedTuple):
    """One move of a turn, beside a better one."""

    kind: str  # the same words for all slips of a kind, such as "a free discard not used"
    detail: str  # a clause that says what was better, or what was wrong
    places: tuple[str, ...] = ()


class Explainer(ABC):
    """For the turns from one position, which is the mover's view."""

    horizon: int  # how many more of the mover's turns a play-out lasts, unless the game ends
    sources: Mapping[Source, str]  # of points, with their names

    def __init__(self, view: Timeline) -> None:
        self._view, self._seat = view, view.mover

    @abstractmethod
    def table_key(self, end: Timeline) -> Hashable:
        """Equal for two views that are plainly worth the same, such as mirror images."""

    def without_idle_cards(self, codes: list[int]) -> list[int]:
        """The same turn, but keeping any card that it would play to no effect."""
        return codes

    def with_look_first(self, codes: list[int]) -> list[int]:
        """If the turn ends in a look at hidden cards, the same without the moves that can wait for it."""
        return codes

    def plainest(self, codes: list[int]) -> list[int]:
        return self.without_idle_cards(self.with_look_first(codes))

    @abstractmethod
    def amount(self, points: float) -> str:
        """The size of a mean of play-outs, with its unit."""

    def plainer(self, comparison: Comparison) -> Reason | None:
        """For turns that are level: an idle card, or moves that could wait for a look."""
        return None

    @abstractmethod
    def observe(self, steps: Sequence[Step]) -> PlayOut:
        """The figures of one play-out, which begins with the turn's own moves."""

    @abstractmethod
    def reasons(self, comparison: Comparison) -> Iterator[Reason]:
        """What makes one turn better than the other, the weightiest first. There may be nothing to say."""

    @abstractmethod
    def odd_move(self, codes: Sequence[int]) -> list[int] | None:
        """If the point of one of the turn's moves is not plain: the start of the turn without it."""

    @abstractmethod
    def point_of_odd_move(self, comparison: Comparison) -> Iterator[Reason]:
        """The other turn is the one without that move."""

    def remarks(self, turn: Prospect) -> Iterator[Reason]:
        """What a player should know about the best turn, whatever it is compared with."""
        return iter(())

    def ending(self, comparison: Comparison) -> Reason | None:
        """With several seats: that one of the turns ends the game, if that is what makes the difference."""
        names = "This", comparison.other_name_first
        better, worse = names if comparison.sign > 0 else reversed(names)
        after_better, after_worse = self._result(comparison.better.end), self._result(comparison.worse.end)
        if after_better == 1 and after_worse != 1:
            return Reason(f"{better} ends the game, and you win.")
        if after_worse == 0 and after_better != 0:
            return Reason(f"{worse} ends the game, and you lose.")
        return None

    def by_lead(self, comparison: Comparison) -> Reason | None:
        """For a game that is all but decided: the lead after the next turn, or else after this one."""
        later = comparison.cause(LEAD)
        now = self._lead(comparison.turn.end) - self._lead(comparison.other.end)
        is_undone = comparison.has_play_outs and comparison.difference(LEAD).mean * comparison.sign < 0
        if later:
            span, lead = f"By the end of your next turn, you are about {self.amount(later.mean)}", later.mean
        elif now * comparison.sign >= 1 and not is_undone:
            span, lead = f"This leaves you {self.amount(now)}", now
        else:
            return None
        text = f"{span} {'better' if lead > 0 else 'worse'} off than after {comparison.other_name}."
        return Reason(
            f"The game is all but decided, so the score counts. {text}", (), (later,) if later else ()
        )

    def outcome(self, steps: Sequence[Step]) -> PlayOut:
        """The figures of a play-out that every game of several seats has."""
        if self._view.game.seats == 1:
            return {}
        end = steps[-1].before.snapshot()
        end.push(steps[-1].code)
        return {
            LEAD: self._lead(end),
            Figure(WON, "you win within a round"): self._result(end) == 1,
            Figure(LOST, "you lose within a round"): self._result(end) == 0,
        }

    def _lead(self, position: Timeline) -> float:
        scores = position.scores()
        return scores.pop(self._seat) - fmean(scores)

    def _result(self, position: Timeline) -> float | None:
        """The mover's share of the win, if a game of several seats is over."""
        return position.payoffs()[self._seat] if position.is_over and position.game.seats > 1 else None

    @abstractmethod
    def move_words(self, position: Timeline, code: int) -> str:
        """As in "play the 3 on e6"."""

    @abstractmethod
    def slip(self, position: Timeline, made: int, better: int, is_advised: bool) -> Slip:
        """For two moves that could be made in `position`. Unless the better one `is_advised` as part of the
        best turn, the detail names the move that was made."""


def more_or_fewer(amount: float, fewer: str = "fewer") -> str:
    return "more" if amount > 0 else fewer


def rounded(amount: float) -> str:
    """The size of a mean of play-outs, with no more digits than they can bear."""
    return f"{abs(amount):.0f}" if abs(amount) >= 1.5 else f"{round(2 * abs(amount)) / 2:g}"
