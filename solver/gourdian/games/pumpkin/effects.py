"""What a move caused, read off the table before and after it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from gourdian.games.pumpkin.data import cards_data, optional_cell
from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.pieces import Crow, CrowPair, card_data, cell_name
from gourdian.games.pumpkin.table import Phase, Table
from gourdian.model.presenter import Data


@dataclass(frozen=True)
class Transition:
    """One move, with the tables on either side. Its effects' `seeds` add up to the mover's gain."""

    crows: CrowPair
    action: Action
    before: Table
    after: Table
    counted_by: Callable[[int], Iterable[int]]  # the cells that the card on a cell counts, afterwards

    @property
    def gain(self) -> int:
        return self.after.scores[self.before.seat] - self.before.scores[self.before.seat]

    def effects(self) -> Iterator[Data]:
        action, target = self.action, cell_name(self.action.target)
        match action.kind:
            case Kind.PLAY | Kind.COMPOST:
                source = "hand" if action.kind == Kind.PLAY else "compost"
                yield {"kind": "play", "cell": target, "source": source, **self._activation()}
                if self.after.set_aside != self.before.set_aside:
                    spent = card_data(self.before.plots[action.target].bottom)
                    yield {"kind": "set_aside", "card": spent, "cell": target, "seeds": 0}
            case Kind.MOVE:
                yield {"kind": "move", "from": cell_name(action.source), "to": target, **self._activation()}
            case Kind.NO_SCARECROW:
                yield from self._flights(0, self.gain)
            case Kind.SCARECROW:
                price = self.before.plots[action.target].number
                yield {"kind": "scarecrow", "cell": target, "seeds": -price}
                yield from self._flights(0, self.gain + price)
            case Kind.CROW:
                index = self.crows.index(Crow(action.subject))
                yield self._flight(index, chosen=True)
                if len(self.before.hands) == 1:
                    yield from self._flights(index + 1, self.gain)
            case Kind.KEEP | Kind.DISCARD:
                yield {"kind": "discard", "cards": cards_data(tuple(action.discards)), "seeds": self.gain}
            case Kind.REFRESH | Kind.PASS:
                hand = cards_data(self.before.hands[self.before.seat])
                yield {"kind": action.kind.word, "cards": hand, "seeds": self.gain}
                yield from (
                    self._flight(i) for i in range(2) if self.before.perches[i] != self.after.perches[i]
                )
            case Kind.STOP:
                yield {"kind": "stop", "seeds": 0}
            case Kind.DRAW:
                if not self.before.deck_size:
                    yield {"kind": "reshuffle", "seeds": 0}
                yield {"kind": "draw", "card": card_data(action.subject), "seeds": 0}

    def _activation(self) -> Data:
        cell = self.action.target
        return {
            "card": card_data(self.after.plots[cell].top_card),
            "seeds": self.gain,
            "counted": [cell_name(counted) for counted in self.counted_by(cell)],
            "moves_plot": self.after.phase == Phase.MOVE,
        }

    def _flights(self, first: int, fine: int) -> Iterator[Data]:
        """What the solitaire crows did by themselves, up to the next one whose plot is chosen."""
        for index in range(first, self.after.flying_crow if self.after.phase == Phase.CROW else 2):
            yield self._flight(index, seeds=fine if self.crows[index] == Crow.HUNGRY else 0)

    def _flight(self, index: int, seeds: int = 0, chosen: bool = False) -> Data:
        end = self.after.perches[index]
        return {
            "kind": "crow",
            "crow": self.crows[index].name.lower(),
            "from": optional_cell(self.before.perches[index]),
            "to": optional_cell(end),
            "number": None if end is None else self.after.plots[end].number,
            "chosen": chosen,
            "seeds": seeds,
        }
