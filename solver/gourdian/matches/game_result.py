"""One game: which it is, and how it ended."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from gourdian.formats.run_log import Fields, finite
from gourdian.model.accounts import Accounts

FORMAT = 2  # of the files of matches and tournaments


class Fixture(NamedTuple):
    """One game to play."""

    deal: int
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
    accounts: Accounts | None = None  # only in a study, which keeps no file

    def to_fields(self) -> Fields:
        """Its part of a line of a match file."""
        deal, seating = self.fixture
        fields = {
            "deal": deal,
            "rotation": seating[0],
            "seating": seating,
            "scores": self.scores,
            "payoffs": self.payoffs,
            "luck": self.luck,
            "moves": self.moves,
        }
        if self.fault is not None:
            player, reason, position = self.fault
            fields["forfeit"] = {"seat": player + 1, "reason": reason, "position": position}
        return fields

    @classmethod
    def from_fields(cls, fields: Fields, agents: int) -> Self:
        """Raises what `read_log` takes for a line of something else."""
        seats = range(len(fields["scores"]))

        def by_seat(values: list[object]) -> tuple[float, ...]:
            return tuple(finite(value) for value, _ in zip(values, seats, strict=True))

        rotation = range(agents).index(fields["rotation"])
        seating = fields.get("seating", [(rotation + seat) % agents for seat in seats])  # format 1 has none
        fault = None
        if forfeit := fields.get("forfeit"):
            fault = Fault(seats.index(forfeit["seat"] - 1), str(forfeit["reason"]), str(forfeit["position"]))
        if len(seats) > 1 and not all(0 <= payoff <= 1 for payoff in fields["payoffs"]):
            raise ValueError(fields)
        return cls(
            Fixture(int(fields["deal"]), tuple(map(range(agents).index, map(int, by_seat(seating))))),
            tuple(map(int, by_seat(fields["scores"]))),
            by_seat(fields["payoffs"]),
            None if fields["luck"] is None else by_seat(fields["luck"]),
            str(fields["moves"]),
            fault,
        )
