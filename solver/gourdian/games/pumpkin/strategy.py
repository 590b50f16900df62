"""The words of the rules that pumpkin/guide.pxi plays by. A test holds docs/strategy.md to them."""

from gourdian.model.strategy import Advice, Measured, Strategy
from gourdian_ext.enums.strategy import PumpkinRule as Rule

_HOW = "At each choice, go down the list. A rule chooses only among the moves that the rules above it leave."
_MOST_SEEDS = (
    "Take the most seeds",
    "Make the play that scores most. Count a Gooligan as the best plot that it can move, and move that one.",
)
_CROWS_LOW = (
    "Keep crows low",
    "Move a crow to the lowest plot, but not to the only one that a card in your hand could be played on.",
)

SOLITAIRE = Strategy(
    title="Pumpkin Patch, solitaire",
    how=_HOW,
    advice=(
        Advice(
            Rule.CINDERELLA_LAST,
            "Cinderella comes last",
            "Play the 8 when only three cards are left to play, and before that only if you must.",
            Measured(23.7, 0.3),
        ),
        Advice(
            Rule.ORANGE_FIRST,
            "Grow orange first",
            "Until every 2 is in the patch, play a 4 if you can, and otherwise a 1 or a 2. The 2s then score "
            "in one large orange group, before the 3s break it up.",
            Measured(44.2, 0.3),
        ),
        Advice(
            Rule.HAND_FIRST,
            "Save the compost pile",
            "Until every 2 is in the patch, play from your hand rather than from the pile.",
            Measured(1.8, 0.3),
        ),
        Advice(Rule.MOST_SEEDS, *_MOST_SEEDS, Measured(25.8, 0.2)),
        Advice(
            Rule.STAY_COMPACT,
            "Stay compact",
            "Play on the cell with the most neighbours. With a Gooligan, make the move that gains the moved "
            "plot the most neighbours.",
            Measured(5.8, 0.2),
        ),
        Advice(Rule.CROWS_LOW, *_CROWS_LOW, Measured(2.5, 0.2)),
        Advice(
            Rule.SAVE_SEEDS,
            "Pay for almost nothing",
            "Buy no scarecrow and no extra discard. Buy Complete Refresh if your hand, the deck and the "
            "discard pile hold seven cards or more.",
            Measured(82.0, 0.4),
        ),
        Advice(
            Rule.FREE_DISCARD,
            "Always use the free discard",
            "Until every 2 is in the patch, discard your highest card that is not a 2. After that, discard "
            "the 8, or else your highest card that cannot be played, or else the one that would score least. "
            "Count a Gooligan as 4 seeds.",
            Measured(24.3, 0.6),
        ),
    ),
    result=Measured(152.2, 0.2),
    result_words="These rules make {} seeds against Aggressive and Hungry, on the assumed cards.",
    unit="seeds",
)

SEVERAL_PLAYERS = Strategy(
    title="Pumpkin Patch, two or three players",
    how=_HOW,
    advice=(
        Advice(
            Rule.CINDERELLA_LAST,
            "Win with Cinderella",
            "Play the 8 as soon as it wins the game, and otherwise only if you must.",
            Measured(8.0, 0.1),
        ),
        Advice(Rule.MOST_SEEDS, *_MOST_SEEDS, Measured(68.9, 0.2)),
        Advice(Rule.CROWS_LOW, *_CROWS_LOW, Measured(1.6, 0.3)),
        Advice(
            Rule.DIG_FOR_SEEDS,
            "Dig for good cards",
            "Keep the 8, and any card that could now be played for 3 seeds or more, a Gooligan included. "
            "Discard all the others.",
            Measured(18.6, 0.3),
        ),
    ),
    result=Measured(76.3, 0.2),
    result_words="These rules win {} percent of two-player games against the easy level (assumed cards).",
    unit="points of win rate",
)
