"""The sentences that say why one turn of Farmageddon is better than another.

Two turns differ in many ways that cancel, such as which crop is harvested. So a source of money is named only
if the worse turn also ends with less of a lead, and a card is called wasted only if it brings no more.
"""

from collections.abc import Iterator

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
from gourdian.games.farmageddon.notation import Kind
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import CROPS, SPACES, Card
from gourdian.games.farmageddon.plain import action_of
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


class Causes:
    def __init__(self, view: Timeline, comparison: Comparison) -> None:
        """`view` is where both turns start, and both have play-outs."""
        self._view, self._comparison, self._is_better = view, comparison, comparison.sign > 0
        self._net = comparison.difference(LEAD).mean * comparison.sign  # in favour of the better turn

    def reasons(self) -> Iterator[Reason]:
        money, losses = self._money(), self._losses()
        is_told = money and losses and set(money.evidence) & set(losses.evidence)  # by the same event
        yield from filter(
            None, [money, None if is_told else losses, self._cards_spent() or self._cards_bought()]
        )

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
        events = (
            self._comparison.causes([topic]) if topic == OWN_HARVEST else self._comparison.causes(bad=[topic])
        )
        for event in events:
            if crop in (None, _crop_of(event)):
                return Reason(
                    f"After this, {event.figure.subject} {event.shares}", self._places(event), (event,)
                )
        return None

    def _harvest(self, crop: Card) -> Reason | None:
        """If only the better turn harvests that crop, or harvests more of it."""
        better, worse = (
            self._harvested(turn, crop) for turn in (self._comparison.better, self._comparison.worse)
        )
        if len(better) <= len(worse):
            return None
        space = next((space for space in better if space not in worse), better[0])
        text = f"This {'harvests' if self._is_better else 'does not harvest'} the {crop.called}"
        return Reason(f"{text} on space {SPACES[space]} now", space_places(space))

    def _harvested(self, turn: Prospect, crop: Card) -> list[int]:
        position, spaces = self._view.snapshot(), []
        for code in turn.codes:
            action = action_of(code)
            if action.kind == Kind.HARVEST and unpack(position).spaces[action.target].crop == crop:
                spaces.append(action.target)
            position.push(code)
        return spaces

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
        names += [counted(round(abs(one.mean)), "crop card") for one in crops]
        if not names or self._net < -_LEVEL_MONEY:
            return None
        if self._is_better:
            text = f"This keeps {listed(names)}, which {comparison.other_name} spends for no more money."
        else:
            text = f"This spends {listed(names)}, which {comparison.other_name} keeps, for no more money."
        return Reason(text, (), (*wasted, *crops))

    def _cards_bought(self) -> Reason | None:
        bought, paid = self._comparison.cause(BOUGHT), self._comparison.difference(Figure(POINTS, "buy"))
        if bought is None or self._net + abs(paid.mean) < -_LEVEL_MONEY:
            return None
        cards = counted(round(bought.own), "Farmer card")
        start = f"This buys about {cards}" if round(bought.own) else "This buys no Farmer card"
        other = f"{self._comparison.other_name} buys {round(bought.other) or 'none'}"
        return Reason(f"{start}, where {other}.", (), (bought,))

    def _places(self, event: Difference) -> tuple[str, ...]:
        """The spaces that have that crop, for that side, after the turn that makes the event likelier."""
        likelier = self._comparison.turn if event.mean > 0 else self._comparison.other
        is_own, crop = event.figure.topic != RIVAL_HARVEST, _crop_of(event)
        for table in map(unpack, (likelier.end, self._view)):
            spaces = enumerate(table.spaces)
            if found := [
                n for n, one in spaces if (one.crop, one.owner == self._view.mover) == (crop, is_own)
            ]:
                return space_places(*found)
        return ()


def space_places(*spaces: int) -> tuple[str, ...]:
    return tuple(f"space:{SPACES[space]}" for space in spaces)


def _crop_of(event: Difference) -> Card:
    return next(crop for crop in CROPS if str(event.figure.subject).endswith(crop.called))


def _copies(count: int, name: str) -> str:
    return name if count == 1 else f"{count} {name} cards"
