"""The words of the rules that farmageddon/guide.pxi plays by. A test holds docs/strategy.md to them."""

from gourdian.model.strategy import Advice, Measured, Strategy
from gourdian_ext.enums.strategy import FarmRule as Rule

STRATEGY = Strategy(
    title="Farmageddon",
    how="Do the first thing on the list that you can, and then start again from the top.",
    advice=(
        Advice(
            Rule.ROB,
            "Rob first",
            "Play Farm Futures on the rival with the most Farmer cards. Take a Subsidizer, or else a "
            "Thresher, or else the crop card that pays most.",
            Measured(2.5, 0.2),
        ),
        Advice(
            Rule.HARVEST,
            "Harvest at once",
            "Harvest any crop that you can, and put all your Bumper Crops on it just before.",
            Measured(99.2, 0.1),
        ),
        Advice(
            Rule.BUY_OUT,
            "Buy what you can harvest",
            "Play a Subsidizer on the most valuable crop that you could finish and harvest in this turn.",
            Measured(9.2, 0.3),
        ),
        Advice(
            Rule.FINISH,
            "Finish a crop in one turn",
            "Feed the most valuable of your crops that you could harvest in this turn. Use Worms first, then "
            "loose compost, and then the crop cards that pay least.",
            Measured(29.2, 0.5),
        ),
        Advice(
            Rule.DESTROY,
            "Destroy the rest",
            "Play a Dust Bowl if the crops that it destroys pay your rivals more than you. Otherwise play a "
            "Thresher on the most valuable crop of a rival.",
            Measured(17.9, 0.4),
        ),
        Advice(
            Rule.PLANT,
            "Take every space",
            "Plant the crop card that pays most, whether or not you can finish it.",
            Measured(74.1, 0.5),
        ),
        Advice(
            Rule.BLOCK,
            "Block what is left",
            "Put Foul Manure on an empty space. Play any Crop Rotation, to make room in your hand.",
            Measured(1.3, 0.1),
        ),
        Advice(
            Rule.REFILL,
            "Fill your hand",
            "While the crop deck lasts, buy every Farmer card that you can.",
            Measured(42.2, 0.5),
        ),
        Advice(
            Rule.HOLD_BACK,
            "Keep the rest",
            "End your turn. If you must compost first, give your cheapest compost to a crop of your own, if "
            "you can. Discard Farmer cards before crop cards, and cheap crops before dear ones. Offer no "
            "trades, and accept only gifts.",
            Measured(0.4, 0.1),
        ),
    ),
    result=Measured(99.6, 0.1),
    result_words="These rules win {} percent of two-player games against the easy level.",
    unit="points of win rate",
)
