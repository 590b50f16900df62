"""Finding an order of the deck that lets a game in free order be played with real hands."""

from collections import Counter, deque
from collections.abc import Sequence

from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.pieces import CARD_KEYS, HAND_SIZE
from gourdian.games.pumpkin.table import Table
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin_bounds import in_free_order


def dealt_game(opening: Timeline, moves: Sequence[int]) -> tuple[list[int], float] | None:
    """The same moves with their draws, and the score. None if a Refresh discards a card that they need."""
    game, wanted = opening.snapshot(), _draws_for(in_free_order(opening), moves)
    for move in moves:
        while game.is_chance:
            draws = {Action.of(code).subject: code for code, _ in game.outcomes()}
            if (card := wanted.popleft() if wanted else min(draws)) not in draws:
                return None
            game.push(draws[card])
        game.push(move)
    return game.history(), game.scores()[0]


def order_for(opening: Timeline, line: Sequence[int]) -> str:
    """An order of the whole deck that gives the draws of `line`, up to any reshuffle."""
    deck = Counter(Table.of(opening).unseen)
    draws = [action.subject for action in map(Action.of, line) if action.kind == Kind.DRAW][: deck.total()]
    return " ".join(CARD_KEYS[card] for card in [*draws, *sorted((deck - Counter(draws)).elements())])


def _draws_for(free: Timeline, moves: Sequence[int]) -> deque[int]:
    """Each card is drawn in time to be played. To stop or Refresh takes three cards that cannot be played:
    two of them wait in the hand from the start, and the third is drawn last."""
    actions, draws, played = list(map(Action.of, moves)), deque[int](), list[int]()
    discarded = Counter[int]()
    for index, action in enumerate(actions):
        if action.kind == Kind.PLAY:
            played.append(action.subject)
        elif action.kind in (Kind.STOP, Kind.REFRESH):
            playable = {play.subject for play in map(Action.of, free.legal_moves()) if play.kind == Kind.PLAY}
            stuck = Counter(card for card in Table.of(free).unseen if card not in playable)
            spare = (
                stuck
                - discarded
                - Counter(play.subject for play in actions[index:] if play.kind == Kind.PLAY)
            )
            *waiting, last = [*spare.elements(), *(stuck - spare).elements()][:HAND_SIZE]
            draws += [*waiting, *played, last]
            played, discarded = [], Counter([*waiting, last])
        free.push(moves[index])
    return draws + deque(played)
