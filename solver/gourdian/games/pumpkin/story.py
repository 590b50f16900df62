"""Moves in the past tense, with the cause of each score and fine, and why a game ended."""

from functools import partial

from gourdian.errors import counted
from gourdian.games.pumpkin.face_sentences import describe_card
from gourdian.games.pumpkin.narration import card_called, crow_called, preposition
from gourdian.games.pumpkin.pieces import CINDERELLA, HAND_SIZE
from gourdian.games.pumpkin.reading import IDLE_LIMIT
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.model.presenter import Data, Told, listed


def retell(effect: Data, table: Data, rules: PumpkinRules, reader: int, who: str) -> Told:
    the = partial(card_called, rules)
    price, cards = counted(-effect["seeds"], "seed"), listed(map(the, effect.get("cards", ())))
    match effect["kind"]:
        case "play":
            source = " from the compost pile" * (effect["source"] == "compost")
            place = f"{preposition(rules.read_card(effect['card']))} {effect['cell']}"
            return Told(f"{who} played {the(effect['card'])}{source} {place}{_score(effect, rules)}.")
        case "set_aside":
            return Told(f"{who} set aside {the(effect['card'])} from that plot, since it was spent.")
        case "move":
            way = f"from {effect['from']} to {effect['to']}"
            return Told(f"{who} moved {the(effect['card'])} {way}{_score(effect, rules)}.")
        case "scarecrow":
            return Told(f"{who} put the scarecrow on {effect['cell']}, and paid that plot's number: {price}.")
        case "crow":
            return _flight(effect, table, rules, reader, who)
        case "discard" if effect["seeds"]:
            return Told(f"{who} discarded {cards}, and paid {price}, since only the first is free.")
        case "discard":
            return Told(f"{who} discarded {cards or 'nothing'}.", is_routine=not cards)
        case "refresh":
            return Told(
                f"{who} could play nothing, paid {price} for Complete Refresh, and discarded {cards}."
            )
        case "pass":
            return Told(f"{who} could play nothing, and discarded {cards or 'nothing'}.")
    return Told(f"{who} could play nothing, and stopped.")


def why_over(table: Data, rules: PumpkinRules) -> str:
    if any(plot["number"] == CINDERELLA for plot in table["plots"]):
        return f"The game ended because the {rules.called(CINDERELLA)} was played."
    if table["idle_turns"] == IDLE_LIMIT:
        return f"The game ended because no card was played for {IDLE_LIMIT} turns."
    if (
        len(table["hands"]) == 1
        and len(table["hands"][0]) + len(table["discard"]) + table["deck_left"] < HAND_SIZE
    ):
        return "The game ended because too few cards were left to fill the hand."
    if rules.has_turn_limit and table["turn"] == rules.turn_limit:
        return f"The game ended because it reached its limit of {counted(rules.turn_limit, 'turn')}."
    return "The game ended because no card could be played."


def _score(effect: Data, rules: PumpkinRules) -> str:
    card, seeds = rules.read_card(effect["card"]), f", for {counted(effect['seeds'], 'seed')}"
    face = rules.cards[card].ability
    if face.kind == "move":
        return seeds * bool(effect["seeds"]) + ", but could move no plot with it" * (not effect["moves_plot"])
    if face.kind == "copy" and effect["counted"]:
        return f"{seeds}, copying the card on {effect['counted'][0]}"
    if not face.each:
        return seeds
    rule = describe_card(rules, card).removesuffix(".").removesuffix(", and the game ends")
    return f"{seeds} ({rule[0].lower()}{rule[1:]}: {listed(effect['counted']) or 'there was none'})"


def _flight(effect: Data, table: Data, rules: PumpkinRules, reader: int, who: str) -> Told:
    crow, start, end = crow_called(effect["crow"]), effect["from"], effect["to"]
    if effect["chosen"]:
        move, needs_it = f"{who} moved {crow} to the {effect['number']} on {end}", effect["number"] + 1
        if effect["seat"] != reader and needs_it in table["hands"][reader - 1]:
            return Told(f"{move}, where your {rules.called(needs_it)} could have gone.", affects_reader=True)
        comes_back = effect["crow"] == "hungry" and start is None
        return Told(move + ", since it comes back to the lowest plot" * comes_back + ".")
    if effect["crow"] == "hungry" and start is not None and end is None and effect["move"] != "refresh":
        fine = (
            f"a fine of {counted(-effect['seeds'], 'seed')}"
            if effect["seeds"]
            else "no seeds were left to fine"
        )
        return Told(f"Hungry had no higher plot to go to, and left the table: {fine}.")
    if end == start:
        return Told(f"{crow} stayed {f'on {end}' if end else 'off the table'}.", is_routine=True)
    if end is None:
        return Told(f"{crow} left the table.")
    cause = {"aggressive": ", the plot just played on", "shy": ", which the other crow had left"}
    return Told(f"{crow} moved to {end}{cause.get(effect['crow'], '')}.")
