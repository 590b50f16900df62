"""Why a move is not legal. The engine alone decides that it is not; this only finds the words."""

from collections import Counter
from dataclasses import dataclass

from gourdian.errors import counted
from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.pieces import GOURDS, SEEDLING, SIDE, Crow, CrowPair, adjacent_cells, cell_name
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Phase, Table

_DUE = {
    Phase.PLAY: ("a card is to be played", (Kind.PLAY, Kind.COMPOST, Kind.REFRESH, Kind.STOP, Kind.PASS)),
    Phase.MOVE: ("the Gooligan has to move a plot", (Kind.MOVE,)),
    Phase.SCARECROW: ("a scarecrow, or no scarecrow, comes next", (Kind.SCARECROW,)),
    Phase.CROW: ("a crow has to move", (Kind.CROW,)),
    Phase.DISCARD: ("the choice to discard or keep comes next", (Kind.DISCARD,)),
    Phase.DRAW: ("a card is to be drawn", (Kind.DRAW,)),
    Phase.DEAL: ("a card is to be drawn", (Kind.DRAW,)),
}


@dataclass(frozen=True)
class Refusals:
    table: Table
    rules: PumpkinRules
    crows: CrowPair
    greedy_cells: tuple[int, ...]
    legal: list[Action]

    def reason(self, action: Action) -> str:
        due, kinds = _DUE[self.table.phase]
        if action.kind not in kinds:
            return due
        match action.kind:
            case Kind.PLAY if action.subject not in self.table.hands[self.table.seat]:
                return f"the hand has no {self.rules.called(action.subject)}"
            case Kind.PLAY:
                return self._play(action.subject, action.target)
            case Kind.COMPOST if not self.table.compost:
                return "the compost pile is empty"
            case Kind.COMPOST:
                return self._play(self.table.compost[0], action.target)
            case Kind.MOVE:
                return self._move(action.source, action.target)
            case Kind.SCARECROW:
                return self._scarecrow(action.target)
            case Kind.CROW:
                return self._crow(Crow(action.subject), action.target)
            case Kind.DISCARD:
                return self._discard(action.discards)
            case Kind.DRAW:
                return f"the deck has no {self.rules.called(action.subject)}"
            case _:
                return self._no_play(action.kind)

    def _occupied(self, cell: int) -> str | None:
        if cell not in self.table.plots:
            return f"there is no plot on {cell_name(cell)}"
        if cell in self.table.perches:
            return f"{self.crows[self.table.perches.index(cell)].called} is on {cell_name(cell)}"
        return None

    def _blocked(self, cell: int) -> str | None:
        in_group = f"{cell_name(cell)} is in Greedy's group" if cell in self.greedy_cells else None
        return self._occupied(cell) or in_group

    def _play(self, card: int, cell: int) -> str:
        name = cell_name(cell)
        if card == SEEDLING:
            if cell in self.table.plots:
                return f"a Seedling needs an empty cell, and {name} has a plot"
            if any(near in self.table.plots for near in adjacent_cells(cell)):
                return f"a patch spans at most {SIDE - 1} rows and columns"
            return f"{name} is not next to a plot"
        if cause := self._blocked(cell):
            return cause
        showing = f"{name} shows {self.table.plots[cell].number}"
        if card in GOURDS:
            return f"{showing}, which the {self.rules.called(card)} cannot recycle"
        return f"a {card} goes on a {card - 1}, and {showing}"

    def _move(self, source: int, target: int) -> str:
        if cause := self._blocked(source):
            return cause
        if source in self.table.activated:
            return f"the Gooligan on {cell_name(source)} has already activated in this turn"
        if target in self.table.plots:
            return f"{cell_name(target)} is not empty"
        return "the patch would not be connected afterwards"

    def _price(self, power: str, price: int | None) -> str:
        if price is None:
            return f"these rules forbid {power}"
        return f"{power} costs {counted(price, 'seed')}, and the score is {self.table.scores[0]}"

    def _scarecrow(self, cell: int) -> str:
        return self._occupied(cell) or self._price(
            "the scarecrow", self.table.plots[cell].number if self.rules.scarecrow else None
        )

    def _crow(self, crow: Crow, cell: int) -> str:
        targets = [cell_name(action.target) for action in self.legal if action.subject == crow]
        if not targets:
            movers = sorted({Crow(action.subject).called for action in self.legal})
            return f"it is {' or '.join(movers)} that moves now"
        return self._occupied(cell) or f"{crow.called} can go only to {', '.join(targets)}"

    def _discard(self, cards: list[int]) -> str:
        hand = self.table.hands[self.table.seat]
        for card in Counter(cards) - Counter(hand):
            held = f"only {hand.count(card)} of the" if card in hand else "no"
            return f"the hand has {held} {self.rules.called(card)}"
        price = self.rules.extra_discard
        return self._price(
            "discarding more than one card", None if price is None else price * (len(cards) - 1)
        )

    def _no_play(self, kind: Kind) -> str:
        if self.legal[0].kind in (Kind.PLAY, Kind.COMPOST):
            return "a card can be played, so one must be"
        if len(self.table.hands) > 1:
            return "that is only for solitaire; with no card to play, pass"
        if kind == Kind.PASS:
            return "nobody passes in solitaire; with no card to play, stop or refresh"
        if self.table.refresh_used:
            return "Complete Refresh has been used already"
        return self._price("Complete Refresh", self.rules.refresh)
