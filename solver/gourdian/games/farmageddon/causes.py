"""The sentences that say why one turn of Farmageddon is better than another.

Two turns differ in many ways that cancel, such as which crop is harvested. So a source of money is named only
if the worse turn also ends with less of a lead, and a card is called wasted only if it brings no more.
"""

from collections.abc import Iterator
from typing import NamedTuple

from gourdian.errors import counted
from gourdian.games.farmageddon.figures import (
    BOUGHT,
    CROP_LOST,
    CROPS_SPENT,
    LOSSES,
    OWN_HARVEST,
    RIVAL_HARVEST,
    SPENT,
)
from gourdian.games.farmageddon.notation import Action, Kind
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import CROPS, SPACES, Card
from gourdian.model.explainer import (
    LEAD,
    POINTS,
    RIVALS,
    SUMS,
    Comparison,
    Difference,
    Figure,
    Prospect,
    Reason,
    more_or_fewer,
    rounded,
)
from gourdian.model.presenter import listed
from gourdian_ext.core import Timeline

_CROPS = {crop.word: crop for crop in CROPS}
_GAINS = {"trade": "trading brings you", Card.BUMPER.word: "Bumper Crops bring you"}
_LEAST_MONEY, _LEAST_LOSS = 1.5, 3  # dollars that are worth a sentence
_NET_SHARE = 0.4  # of a source's difference, which must be left in the lead
_LEVEL_MONEY = 0.5
_USUALLY = 0.5


class _Harvest(NamedTuple):
    space: int
    crop: Card | None
    pay: int


class Causes:
    def __init__(self, view: Timeline, comparison: Comparison) -> None:
        """`view` is where both turns start."""
        self._view, self._comparison, self._is_better = view, comparison, comparison.sign > 0
        # In favour of the better turn.
        self._net = comparison.difference(LEAD).mean * comparison.sign if comparison.has_play_outs else 0

    def reasons(self) -> Iterator[Reason]:
        money, losses = self._money() or self._harvests_now(), self._losses()
        is_told = money and losses and set(money.evidence) & set(losses.evidence)  # by the same event
        cards = self._cards_spent() or self._cards_bought()
        yield from filter(None, [money, None if is_told else losses, cards])

    def _money(self) -> Reason | None:
        """Purchases are left out, since a short play-out does not see what they bring."""
        causes = self._comparison.causes([POINTS])
        effect = next((one for one in causes if one.figure.subject in (*_CROPS, *_GAINS, RIVALS)), None)
        if effect is None or abs(effect.mean) < _LEAST_MONEY or self._net < _NET_SHARE * abs(effect.mean):
            return None
        source = str(effect.figure.subject)
        if source == RIVALS:
            who = "the other seat gains" if self._view.game.seats == 2 else "the other seats gain"
            return self._told(self._event(RIVAL_HARVEST), who, effect)
        if (crop := _CROPS.get(source)) is None:
            return self._told(None, _GAINS[source], effect)
        cause = self._event(CROP_LOST, crop) or self._harvest(crop) or self._event(OWN_HARVEST, crop)
        return self._told(cause, f"{'that crop' if cause else crop.called} brings you", effect)

    def _told(self, cause: Reason | None, who_gains: str, effect: Difference) -> Reason:
        """`cause` is the start of the sentence."""
        result = f"the end of your next turn, {who_gains} {self._amount(effect)}"
        if cause is None:
            return Reason(f"By {result}.", (), (effect,))
        return Reason(f"{cause.text}, so by {result}.", cause.places, (effect, *cause.evidence))

    def _amount(self, effect: Difference, of: str = "") -> str:
        more = more_or_fewer(effect.mean, "less")
        return f"about ${rounded(effect.mean)} {more}{of} than after {self._comparison.other_name}"

    def _event(self, topic: str, crop: Card | None = None) -> Reason | None:
        """If both turns leave the same crops, neither is the cause of what a rival then does to them."""
        turns = self._comparison.turn, self._comparison.other
        if topic != OWN_HARVEST and len({unpack(turn.end).spaces for turn in turns}) == 1:
            return None
        for event in self._comparison.causes([OWN_HARVEST], [CROP_LOST, RIVAL_HARVEST]):
            if event.figure.topic == topic and crop in (None, _crop_of(event)):
                text = f"After this, {event.figure.subject} {event.shares}"
                return Reason(text, self._places(event), (event,))
        return None

    def _harvest(self, crop: Card) -> Reason | None:
        """If only the better turn harvests that crop, or harvests more of it."""
        turns = self._comparison.better, self._comparison.worse
        better, worse = ([one.space for one in self._harvests(turn) if one.crop == crop] for turn in turns)
        if len(better) <= len(worse) or not _is_whole(self._comparison.worse):
            return None
        space = next((space for space in better if space not in worse), better[0])
        text = f"This {'harvests' if self._is_better else 'does not harvest'} the {crop.called}"
        return Reason(f"{text} on space {SPACES[space]} now", space_places(space))

    def _harvests_now(self) -> Reason | None:
        """This is certain, so it needs only that the play-outs do not contradict it."""
        comparison = self._comparison
        own, other = (
            sum(one.pay for one in self._harvests(turn)) for turn in (comparison.turn, comparison.other)
        )
        if (own - other) * comparison.sign < _LEAST_LOSS or self._net < 0 or not _is_whole(comparison.worse):
            return None
        amounts = [f"${amount}" if amount else "nothing" for amount in (own, other)]
        text = f"This harvests {amounts[0]} now, where {comparison.other_name} harvests {amounts[1]}."
        return Reason(text, space_places(*(one.space for one in self._harvests(comparison.better))))

    def _harvests(self, turn: Prospect) -> Iterator[_Harvest]:
        position = self._view.snapshot()
        for code in turn.codes:
            action, before = Action.of(code), position.snapshot()
            position.push(code)
            if action.kind == Kind.HARVEST:
                pay = position.scores()[before.mover] - before.scores()[before.mover]
                yield _Harvest(action.target, unpack(before).spaces[action.target].crop, pay)

    def _losses(self) -> Reason | None:
        """Crops that would pay only after the play-outs end."""
        losses = next((one for one in self._comparison.causes(bad=[SUMS]) if one.figure == LOSSES), None)
        if losses is None or abs(losses.mean) < _LEAST_LOSS or (cause := self._event(CROP_LOST)) is None:
            return None
        text = f"{cause.text}, so you lose {self._amount(losses, ' in crops')}."
        return Reason(text, cause.places, (losses, *cause.evidence))

    def _cards_spent(self) -> Reason | None:
        """Not if the better turn spends as many, of other kinds."""
        comparison = self._comparison
        farmers = [one for one in comparison.differences(SPENT) if one.figure.subject != Card.ROTATION.called]
        wasted = [
            one for one in comparison.causes(bad=[SPENT]) if one in farmers and abs(one.mean) > _USUALLY
        ]
        if -comparison.sign * sum(one.mean for one in farmers) <= _USUALLY:
            wasted = []
        crops = [one for one in comparison.causes(bad=[SUMS]) if one.figure == CROPS_SPENT]
        names = [_copies(round(abs(one.mean)), str(one.figure.subject)) for one in wasted]
        names += [_copies(round(abs(one.mean)), "crop") for one in crops]
        if not names or self._net < -_LEVEL_MONEY or not _is_whole(comparison.worse):
            return None
        if self._is_better:
            text = f"This keeps {listed(names)}, which {comparison.other_name} spends for no more money."
        else:
            text = f"This spends {listed(names)}, which {comparison.other_name} keeps, for no more money."
        return Reason(text, (), (*wasted, *crops))

    def _cards_bought(self) -> Reason | None:
        if (bought := self._comparison.cause(BOUGHT)) is None:
            return None
        is_all_that_differs = self._comparison.turn.codes[:-1] == self._comparison.other.codes[:-1]
        price = abs(self._comparison.difference(Figure(POINTS, "buy")).mean)
        if self._net + price < -_LEVEL_MONEY and not is_all_that_differs:
            return None
        own, other, about = round(bought.own), round(bought.other), "about " * bool(bought.stderr)
        start = f"goes on to buy {about}{counted(own, 'Farmer card')}" if own else "buys no Farmer card"
        end = f"goes on to buy {about}{other}" if other else "buys none"
        return Reason(f"This {start}, where {self._comparison.other_name} {end}.", (), (bought,))

    def _places(self, event: Difference) -> tuple[str, ...]:
        """The spaces that have that crop, for that side, after the turn that makes the event likelier."""
        likelier = self._comparison.turn if event.mean > 0 else self._comparison.other
        is_own, crop = event.figure.topic != RIVAL_HARVEST, _crop_of(event)
        for table in map(unpack, (likelier.end, self._view)):
            held = [(space.crop, space.owner == self._view.mover) for space in table.spaces]
            if found := [index for index, one in enumerate(held) if one == (crop, is_own)]:
                return space_places(*found)
        return ()


def space_places(*spaces: int) -> tuple[str, ...]:
    return tuple(f"space:{SPACES[space]}" for space in dict.fromkeys(spaces))


def _is_whole(turn: Prospect) -> bool:
    """Whether it is past its harvests. After an offer or a look at a hand, more may follow."""
    return Action.of(turn.codes[-1]).kind in (Kind.BUY, Kind.END)


def _crop_of(event: Difference) -> Card:
    return next(crop for crop in CROPS if str(event.figure.subject).endswith(crop.called))


def _copies(count: int, name: str) -> str:
    return f"a {name} card" if count == 1 else f"{count} {name} cards"
