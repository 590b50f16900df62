"""What is counted in a play-out of Farmageddon."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gourdian.games.farmageddon.notation import Action, Kind
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import Back, Card
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.games.farmageddon.table import Space
from gourdian.model.explainer import POINTS, RIVALS, SUMS, Figure, PlayOut, Step

# The topics of events. A crop goes by its kind, since two turns may put it on different spaces.
OWN_HARVEST, RIVAL_HARVEST, CROP_LOST = "own harvest", "rival harvest", "crop lost"

SPENT = "spent"  # the topic of each kind of Farmer card that the mover plays in this turn
BOUGHT = Figure(SUMS, "bought")  # Farmer cards, in this turn
CROPS_SPENT = Figure(SUMS, "crops spent")  # crop cards that are planted, composted or discarded in it
LOSSES = Figure(SUMS, "losses")  # what the mover's crops that rivals destroy or buy would have paid


def count_figures(rules: FarmRules, seat: int, steps: Sequence[Step]) -> PlayOut:
    """Where the seat's money comes from, what its turn uses up, and what befalls the crops."""
    figures, events = Counter[Figure](), dict[Figure, int]()
    for before, code, gains, own_turn in steps:
        action, mover, gain = Action.of(code), before.mover, gains[seat]
        figures[Figure(POINTS, RIVALS)] += sum(gains) - gain
        if mover == seat and own_turn == 0:
            figures.update(_used(action))
        if action.kind == Kind.HARVEST:
            crop = unpack(before).spaces[action.target].crop
            assert crop is not None
            events[_harvest(seat, mover, crop)] = 1
            if mover == seat:
                figures[Figure(POINTS, crop.word)] += rules.crops[crop].pays
                figures[Figure(POINTS, Card.BUMPER.word)] += gain - rules.crops[crop].pays
        elif gain:
            figures[Figure(POINTS, _source_of_payment(action, gain))] += gain
        if mover != seat and action.plays(Card.THRESHER, Card.SUBSIDIZER, Card.DUST_BOWL):
            for space in _struck(action, unpack(before).spaces):
                if space.crop and space.owner == seat:
                    figures[LOSSES] += space.value(rules) - gain
                    events[_loss(mover, action, space.crop)] = 1
    return {figure: count for figure, count in figures.items() if count} | events


def _used(action: Action) -> Iterator[Figure]:
    if action.kind == Kind.BUY:
        yield BOUGHT
    elif action.kind == Kind.FARM and action.card:
        yield Figure(SPENT, action.card.called)
    elif action.kind in (Kind.PLANT, Kind.COMPOST, Kind.DISCARD) and action.card:
        yield from [CROPS_SPENT] * (action.card.back == Back.CROP)


def _harvest(seat: int, mover: int, crop: Card) -> Figure:
    if mover == seat:
        return Figure(OWN_HARVEST, f"you harvest {crop.called}")
    return Figure(RIVAL_HARVEST, f"seat {mover + 1} harvests {crop.called}")


def _struck(action: Action, spaces: Sequence[Space]) -> list[Space]:
    return (
        [space for space in spaces if not space.manure]
        if action.plays(Card.DUST_BOWL)
        else [spaces[action.target]]
    )


def _loss(mover: int, action: Action, crop: Card) -> Figure:
    verb = "buys" if action.plays(Card.SUBSIDIZER) else "destroys"
    return Figure(CROP_LOST, f"seat {mover + 1} {verb} your {crop.called}")


def _source_of_payment(action: Action, gain: int) -> str:
    if action.plays(Card.SUBSIDIZER):
        return Card.SUBSIDIZER.word if gain < 0 else "subsidy"
    return "buy" if action.kind == Kind.BUY else "trade"
