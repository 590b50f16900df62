"""A teaching game, which stops at a large mistake so that the person can try again."""

from dataclasses import dataclass, replace

from gourdian.model.costs import cost_in_words, large_cost
from gourdian.review.results import JudgedTurn
from gourdian.review.turns import review_in_slices
from gourdian.runtime.limits import Stop
from gourdian.runtime.slices import Slices
from gourdian.session.session import Session


@dataclass(frozen=True)
class Mistake:
    turn: JudgedTurn  # its `best` and `why` give the answer away

    def sentences(self) -> list[str]:
        cost = cost_in_words(self.turn.cost, self.turn.exact, len(self.turn.position.scores))
        clue = [f"The mistake: {self.turn.kind}."] if self.turn.kind else []
        return [f"That turn costs {cost}. There is a better one.", *clue]


def find_large_mistake(session: Session, stop: Stop | None = None) -> Slices[Mistake | None]:
    """Judge the turn that a person has just finished, if there is one. `Session.undo` gives another try."""
    record, undo = session.record, session.next_undo()
    if undo is None or undo.kind != "undo" or undo.removed[0].kind != "turn":
        return None
    turn = undo.removed[0]
    if turn.player not in record.people or (turn.number == record.turn and not record.now.is_over):
        return None
    last_turn = replace(record, steps=record.steps[turn.start :], earlier=())
    if not last_turn.has_decisions:
        return None
    least = large_cost(record.variant.seats)
    review = yield from review_in_slices(last_turn, seat=turn.player + 1, least=least, stop=stop)
    return next((Mistake(judged) for judged in review.worst(1) if judged.cost >= least), None)
