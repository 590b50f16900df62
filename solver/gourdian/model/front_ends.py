"""What a front end needs from a state or a view, beyond their public methods."""

from collections.abc import Iterable

from gourdian.model.state import Move, State, View
from gourdian.model.variant import Variant


def variant_of(position: State | View) -> Variant:
    return position._variant


def seen_by(position: State | View, player: int | None = None) -> State:
    """Only what a player has seen, by default the mover, as a state on which moves can be tried."""
    state = State(position._variant, position._timeline)
    return State(position._variant, state.view(state.player if player is None else player)._timeline)


def sentences(position: State | View, moves: Iterable[Move | str]) -> list[str]:
    """The moves in plain words, a sentence for each thing that happens."""
    return position._variant.presenter.sentences(*position._line(moves))


def price_of(position: State | View, move: Move | str) -> int:
    """How much the move would take off the mover's score at once, with any fine that it leads to."""
    trial = State(position._variant, position._timeline.snapshot())
    trial.push(move)
    return max(position.scores[position.player] - trial.scores[position.player], 0)


def moves_are_known(position: State | View) -> bool:
    """Whether the position gives the cards that its legal moves depend on."""
    return position._timeline.can_step
