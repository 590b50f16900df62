"""What a game contributes to the reasons for a turn: its own words for what happens in play-outs."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gourdian.model.samples import Samples, plus_or_minus
from gourdian_ext.core import Timeline

_LEAST_SHARE = 0.2  # of the play-outs, for an event or a difference to be worth a sentence
_LEAST_GAP = 0.15  # between two means, which are shown with one decimal
_CLEAR = 2.5  # standard errors; more than the usual 2, since many differences are looked at


class Step(NamedTuple):
    """A move in a play-out, with every card known."""

    before: Timeline
    code: int
    gain: int  # to the mover's score
    own_turn: int  # 0 in what is left of the turn in question, 1 until the end of its mover's next, and so on


class Event(NamedTuple):
    """Something that happened in a play-out."""

    topic: str  # what the game's sentences ask for it by
    clause: str  # in the present tense, such as "seat 2 harvests the wheat"


class PlayOut(NamedTuple):
    events: set[Event]
    figures: Mapping[str, float]


class Prospect:
    """A turn, with what its play-outs showed."""

    def __init__(self, codes: list[int], end: Timeline, play_outs: Sequence[PlayOut]) -> None:
        """`end` is the mover's view after the turn. All turns are played out on the same deals."""
        self.codes, self.end, self.play_outs = codes, end, len(play_outs)
        self.events = Counter(event for play_out in play_outs for event in play_out.events)
        self.figures = [play_out.figures for play_out in play_outs]

    def share(self, event: Event) -> float:
        return self.events[event] / self.play_outs if self.play_outs else 0

    def how_often(self, event: Event) -> str:
        return f"in {self.share(event):.0%} of {self.play_outs} play-outs"

    def samples(self, figure: str) -> Samples:
        return Samples.of(figures[figure] for figures in self.figures)

    def mean(self, figure: str) -> str:
        """With its standard error."""
        samples = self.samples(figure)
        return f"{samples.mean:z.1f}{plus_or_minus(samples.stderr)}"

    def differs(self, other: "Prospect", figure: str) -> bool:
        """Whether the two means are clearly not the same, going by the deals that both have had."""
        pairs = zip(self.figures, other.figures, strict=False)
        gaps = Samples.of(own[figure] - theirs[figure] for own, theirs in pairs)
        return gaps.count > 0 and abs(gaps.mean) > max(_CLEAR * (gaps.stderr or 0), _LEAST_GAP)

    def beside(self, rival: "Rival | None", figure: str, unit: str = "") -> str:
        """The rival's mean, to follow this one's, if it is clearly another."""
        if rival is None or not self.differs(rival.turn, figure):
            return ""
        return f" ({unit}{rival.turn.mean(figure)} after {rival.name})"

    def common(self, *topics: str, least: float = _LEAST_SHARE) -> list[Event]:
        """The events on those topics that happen often enough to speak of, the commonest first."""
        ranked = sorted(self.events, key=lambda event: (-self.events[event], event))
        return [event for event in ranked if event.topic in topics and self.share(event) >= least]

    def commoner_than(self, other: "Prospect | None", topics: Collection[str]) -> list[Event]:
        """The events that are clearly more common here, the greatest difference first."""
        if other is None or not other.play_outs:
            return []

        def is_clear(event: Event) -> bool:
            pooled = (self.events[event] + other.events[event]) / (self.play_outs + other.play_outs)
            error = math.sqrt(pooled * (1 - pooled) * (1 / self.play_outs + 1 / other.play_outs))
            return self.share(event) - other.share(event) >= max(_CLEAR * error, _LEAST_SHARE)

        return sorted(filter(is_clear, self.common(*topics)), key=lambda e: other.share(e) - self.share(e))


class Rival(NamedTuple):
    """A turn to compare another with."""

    name: str  # as it follows "after" or "without"
    turn: Prospect
    value: float | None = None


class Case(NamedTuple):
    """A turn to be explained."""

    turn: Prospect
    value: float
    exact: bool
    is_best: bool
    rival: Rival | None  # the best turn; or for the best, the next one that leaves another table
    omission: Rival | None  # the turn without the move that `Explainer.omission` picks


class Explainer(ABC):
    """For the turns from one position, which is the mover's view."""

    horizon: int  # how many more of the mover's turns a play-out lasts

    def __init__(self, view: Timeline) -> None:
        self._view, self._seat = view, view.mover

    @abstractmethod
    def table_key(self, end: Timeline) -> Hashable:
        """Equal for the views after two turns if they are plainly worth the same."""

    @abstractmethod
    def observe(self, end: Timeline, steps: Sequence[Step]) -> PlayOut:
        """What happened in one play-out from `end`, the mover's view after a turn, and its figures."""

    @abstractmethod
    def omission(self, codes: Sequence[int]) -> tuple[str, list[int]] | None:
        """The name of the move whose point is least plain, if any, and the start of the turn without it."""

    @abstractmethod
    def reasons(self, case: Case) -> Iterator[str]:
        """Short sentences, the weightiest first. There is at least one, even with no play-outs."""


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def contrast(condition: str, event: Event, turn: Prospect, other: Prospect) -> str:
    """How often an event follows `turn`, which `condition` names, and how often the `other`."""
    otherwise = f", not {other.share(event):.0%}" if other.events[event] else ""
    return f"{condition}, {event.clause} {turn.how_often(event)}{otherwise}"


def edge_in_chance(case: Case) -> str:
    """How a turn's chance to win compares with its rival's, as the end of a sentence."""
    if case.rival is None or case.rival.value is None:
        return f"the search puts the chance to win at {case.value:.0%}"
    points = round(100 * (case.value - case.rival.value), 1)
    if not points:
        return f"the search rates it level with {case.rival.name}"
    return f"the search rates it {abs(points)} points {'above' if points > 0 else 'below'} {case.rival.name}"
