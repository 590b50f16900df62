"""What a hint says of an offer: how likely it is to be taken, and what follows each answer."""

from collections.abc import Iterator

from gourdian.engine.default_policy import DefaultPolicy
from gourdian.engine.hints import Answer, Offer
from gourdian.engine.turns import after
from gourdian.model.explainer import Reason
from gourdian.model.ranking import Line
from gourdian.model.state import as_moves
from gourdian.runtime.limits import derived_seed
from gourdian_ext.core import Timeline

_HANDS_TRIED = 200  # to find one that has what is asked for


def offer_in(line: Line, without: Line | None, view: Timeline, policy: DefaultPolicy) -> Offer | None:
    """None unless the turn ends in an offer. `without` is the best turn that makes none."""
    if (odds := line.offer) is None:
        return None
    variant, seat = policy.variant, view.mover

    def answer(is_acceptance: bool, value: float | None) -> Answer | None:
        for hand in range(_HANDS_TRIED):
            asked = after(view.sample(seat, derived_seed(hand)), line.codes)
            if codes := [c for c in asked.legal_moves() if variant.is_acceptance(c) == is_acceptance]:
                position = after(asked, codes[:1]).view(seat)
                is_as_before = not is_acceptance and len(line.codes) == 1
                rest = without.codes if without and is_as_before else policy.sensible_turn(position, seat)
                rest = variant.explainer(position).plainest(rest)
                steps = variant.presenter.sentences(position, rest)
                return Answer(value, tuple(position.scores()), tuple(as_moves(variant, rest)), tuple(steps))
        return None

    plain = without.value if without else line.value
    worth = line.value - plain if odds.gain is None else odds.chance * odds.gain
    accepted = (
        answer(True, None if odds.gain is None else line.value - worth + odds.gain) if odds.chance else None
    )
    declined = answer(False, line.value - worth)
    assert declined is not None
    return Offer(odds.chance, odds.chance_stderr, worth, accepted, declined)


def offer_reasons(offer: Offer, to: int) -> Iterator[Reason]:
    """`to` is the seat that it is put to."""
    seat, places = f"Seat {to + 1}", (f"seat:{to + 1}",)
    if offer.accepted is None:
        yield Reason(f"{seat} declined this in every sampled deal, so it changes nothing.", places)
        return
    likely = (
        "in every sampled deal"
        if offer.chance == 1
        else f"about {max(round(offer.chance * 20), 1) * 5}% of the time"
    )
    yield Reason(f"{seat} accepts {likely}.", places)
    points = round(100 * offer.worth, 1)
    worth = f"{abs(points)} points {'better' if points > 0 else 'worse'} than" if points else "level with"
    if offer.accepted.value is None or offer.declined.value is None:
        yield Reason(f"In all, that is {worth} making no offer.")
    else:
        chances = f"{offer.accepted.value:.1%} if it is accepted, and {offer.declined.value:.1%} if not"
        yield Reason(f"Your chance to win is about {chances}. In all, that is {worth} making no offer.")
