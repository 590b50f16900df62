"""A turn in plain words. It reads what happened off the table before and after each move."""

from collections.abc import Iterator
from dataclasses import dataclass

from gourdian.errors import counted
from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.pieces import GOURDS, SEEDLING, Crow, CrowPair, cell_name
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Phase, Table


@dataclass(frozen=True)
class Narrator:
    """Of one move."""

    rules: PumpkinRules
    crows: CrowPair
    action: Action
    before: Table
    after: Table

    @property
    def gain(self) -> int:
        return self.after.scores[self.before.seat] - self.before.scores[self.before.seat]

    @property
    def target(self) -> str:
        return cell_name(self.action.target)

    def sentences(self) -> Iterator[str]:
        action, called = self.action, self.rules.called
        match action.kind:
            case Kind.PLAY:
                yield self._play(action.subject, "your hand")
            case Kind.COMPOST:
                yield self._play(self.before.compost[0], "the compost pile")
            case Kind.MOVE:
                card = self.before.plots[action.source].top_card
                source = cell_name(action.source)
                yield f"Move the {called(card)} from {source} to {self.target}{self._seeds(card)}."
            case Kind.NO_SCARECROW:
                yield from self._flights(0, -self.gain)
            case Kind.SCARECROW:
                price = self.before.plots[action.target].number
                yield f"Pay {counted(price, 'seed')} to put the scarecrow on {self.target}."
                yield from self._flights(0, -self.gain - price)
            case Kind.CROW:
                number = self.before.plots[action.target].number
                yield f"Move {Crow(action.subject).called} to the {number} on {self.target}."
                if len(self.before.hands) == 1:
                    yield from self._flights(self.before.flying_crow + 1, -self.gain)
            case Kind.KEEP if self.before.hands[self.before.seat]:
                yield "Discard nothing."
            case Kind.DISCARD:
                cost = f", which costs {counted(-self.gain, 'seed')}" if self.gain else ""
                yield f"Discard {' and '.join(f'the {called(card)}' for card in action.discards)}{cost}."
            case Kind.REFRESH:
                yield f"Nothing can be played. Pay {counted(-self.gain, 'seed')} for Complete Refresh."
                yield "Both crows leave the table. Discard your hand and draw three cards."
            case Kind.STOP:
                yield "Nothing can be played. Stop here."
            case Kind.PASS:
                yield "Nothing can be played. Pass, and discard your whole hand."
            case Kind.DRAW:
                yield f"Draw the {called(action.subject)}."
        if self.after.phase == Phase.OVER:
            yield "The game ends."

    def _play(self, card: int, source: str) -> str:
        place = f"on the empty cell {self.target}" if card == SEEDLING else f"on {self.target}"
        if card in GOURDS:
            place = f"in place of the plot on {self.target}"
        return f"Play the {self.rules.called(card)} from {source} {place}{self._seeds(card)}."

    def _seeds(self, card: int) -> str:
        seeds = f", for {counted(self.gain, 'seed')}"
        if self.after.phase == Phase.MOVE:
            return seeds if self.gain else ""
        return f"{seeds}: it can move no plot" if self.rules.cards[card].ability.kind == "move" else seeds

    def _flights(self, first: int, fine: int) -> Iterator[str]:
        """What the solitaire crows did by themselves, up to the next one whose plot is chosen."""
        for index in range(first, self.after.flying_crow if self.after.phase == Phase.CROW else 2):
            crow, start, end = self.crows[index], self.before.perches[index], self.after.perches[index]
            if end is not None:
                yield f"{crow.called} {'stays on' if end == start else 'moves to'} {cell_name(end)}."
            elif start is None:
                yield f"{crow.called} stays off the table."
            else:
                cost = f", which costs {counted(fine, 'seed')}" if crow == Crow.HUNGRY and fine else ""
                yield f"{crow.called} leaves the table{cost}."
