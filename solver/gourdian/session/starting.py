"""Starting a game: who sits where, and where the cards come from."""

import secrets
from dataclasses import dataclass, replace

from gourdian.errors import GourdianError, shown, suggestion, whole_number
from gourdian.games.catalogue import RulesSource, choose_variant
from gourdian.model.record import HUMAN, LEVELS, Record
from gourdian.model.state import FIRST_TRAINING_DEAL, MAX_DEAL

DEFAULT_LEVEL = "medium"


class UnusedSettingError(GourdianError):
    """A setting would have no effect. The message begins with its name."""

    def __init__(self, setting: str, reason: str) -> None:
        super().__init__(f"{setting} has no use here: {reason}")
        self.setting = setting


def new_record(
    game: str, rules: RulesSource = None, *, players: int | None = None, **options: object
) -> Record:
    """The table before any card is dealt. `options` are the game's own."""
    variant = choose_variant(game, rules, players=players, **options)
    return Record(variant, variant.opening())


@dataclass(frozen=True)
class Seating:
    """With `table`, real cards are followed from `seat`. Otherwise `deal` fixes the cards, `humans` people
    sit from `seat` on, and engines of `level` take the other seats. None stands for the usual choice."""

    table: bool = False
    seat: int | None = None
    humans: int | None = None
    level: str | None = None
    deal: int | None = None

    def apply(self, record: Record) -> Record:
        """A record that a `Session` can go on with. One that a session saved is returned as it is."""
        if record.viewer is not None or (record.deal is not None and not self.table):
            self._refuse(("humans", "level", "deal", "seat"), "a saved game goes on as it began")
            if record.deal is not None and record.now.has_unknown_cards:
                raise GourdianError(
                    "a record with a `deal` must give every card; remove it to have them dealt"
                )
            return record
        seats = record.variant.seats
        usual = record.now.mover if record.deal is None else record.watcher
        first = usual if self.seat is None else whole_number("seat", self.seat, 1, seats) - 1
        if self.table:
            self._refuse(("humans", "level", "deal"), "real cards and real players are being followed")
            return record.without_secrets(first) if record.has_secrets else record.seen_by(first)
        return self._dealt(record, self._played_by(first, seats))

    def _played_by(self, first: int, seats: int) -> tuple[str, ...]:
        humans = 1 if self.humans is None else whole_number("the number of humans", self.humans, 1, seats)
        if humans == seats:
            self._refuse(("level",), "no seat is left for an engine")
        level = DEFAULT_LEVEL if self.level is None else self.level
        if level not in LEVELS:
            raise GourdianError(f"there is no level {shown(level)}; {suggestion(str(level), LEVELS)}")
        return tuple(HUMAN if (player - first) % seats < humans else level for player in range(seats))

    def _dealt(self, record: Record, played_by: tuple[str, ...]) -> Record:
        """Cards that the position leaves unknown are dealt at random."""
        deal = secrets.randbelow(FIRST_TRAINING_DEAL) if self.deal is None else self.deal
        variant, now, deal = record.variant, record.now, whole_number("deal", deal, 0, MAX_DEAL)
        if not now.has_unknown_cards:
            return replace(record.copy(), deal=deal, played_by=played_by)
        if not variant.knows_hand(now, now.mover):
            raise GourdianError(
                f"the position does not give the hand of seat {now.mover + 1}, who is to move"
            )
        return Record(variant, now.sample(now.mover, deal), None, deal, played_by)

    def _refuse(self, settings: tuple[str, ...], reason: str) -> None:
        for setting in settings:
            if getattr(self, setting) is not None:
                raise UnusedSettingError(setting, reason)
