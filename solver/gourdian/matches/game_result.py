"""One game: which it is, and how it ended."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from gourdian.formats.run_log import Fields, finite
from gourdian.model.accounts import Accounts, Source

FORMAT = 3  # of the files of matches, tournaments and studies
RELEASE = "the release"  # its key in a line's `played`


class Fixture(NamedTuple):
    """One game to play."""

    deal: int
    variant: int  # its place among the variants of the run
    seating: tuple[int, ...]  # the agent in each seat


class Fault(NamedTuple):
    """Why a game was forfeited."""

    player: int
    reason: str
    position: str


@dataclass(frozen=True)
class GameResult:
    fixture: Fixture
    scores: tuple[int, ...]  # by seat, as are the next two
    payoffs: tuple[float, ...]
    luck: tuple[float, ...] | None
    moves: str
    fault: Fault | None = None
    start: str | None = None  # the position file that the moves start from, unless that is the opening
    copy_of: Fixture | None = None  # the game of the same deal that was played in place of this one
    accounts: Accounts | None = None  # only in a study
    uses: int = 0  # of the power that a study varies

    def without_moves(self) -> Self:
        """A far smaller copy, which still has all that the statistics need."""
        return replace(self, moves="", start=None)

    def to_fields(self) -> Fields:
        """Its keys in a line of a match file."""
        deal, variant, seating = self.fixture
        fields = {
            "deal": deal,
            "variant": variant,
            "rotation": seating[0],
            "seating": seating,
            "copy_of": self.copy_of and {"variant": self.copy_of.variant, "seating": self.copy_of.seating},
            "scores": self.scores,
            "payoffs": self.payoffs,
            "luck": self.luck,
            "start": self.start,
            "moves": self.moves,
        }
        if self.fault is not None:
            player, reason, position = self.fault
            fields["forfeit"] = {"seat": player + 1, "reason": reason, "position": position}
        if self.accounts is not None:
            turns, plays, points = self.accounts
            sources = [[source, plays[source], points[source]] for source in plays]
            fields["accounts"] = {"turns": turns, "sources": sources, "uses": self.uses}
        return fields

    @classmethod
    def from_fields(cls, fields: Fields, agents: int) -> Self:
        """From a line of any format. A malformed line raises a built-in error, which `read_log` reports."""
        seats = range(len(fields["scores"]))

        def by_seat(values: list[object]) -> tuple[float, ...]:
            return tuple(finite(value) for value, _ in zip(values, seats, strict=True))

        def fixture(place: Fields) -> Fixture:
            seating = tuple(map(range(agents).index, map(int, by_seat(place["seating"]))))
            return Fixture(int(fields["deal"]), int(place["variant"]), seating)

        rotation = range(agents).index(fields["rotation"])
        # Format 2 has no variant, and format 1 no seating either.
        defaults = {"variant": 0, "seating": [(rotation + seat) % agents for seat in seats]}
        fault = None
        if forfeit := fields.get("forfeit"):
            fault = Fault(seats.index(forfeit["seat"] - 1), str(forfeit["reason"]), str(forfeit["position"]))
        if len(seats) > 1 and not all(0 <= payoff <= 1 for payoff in fields["payoffs"]):
            raise ValueError(fields)
        return cls(
            fixture(defaults | fields),
            tuple(map(int, by_seat(fields["scores"]))),
            by_seat(fields["payoffs"]),
            None if fields["luck"] is None else by_seat(fields["luck"]),
            str(fields["moves"]),
            fault,
            str(fields["start"]) if fields.get("start") else None,
            fixture(fields["copy_of"]) if fields.get("copy_of") else None,
            _accounts(fields["accounts"]) if "accounts" in fields else None,
            int(fields["accounts"]["uses"]) if "accounts" in fields else 0,
        )


def _accounts(fields: Fields) -> Accounts:
    accounts = Accounts(int(fields["turns"]), Counter[Source](), Counter[Source]())
    for source, plays, points in fields["sources"]:
        accounts.plays[source], accounts.points[source] = int(plays), int(points)
    return accounts
