"""A table as the lines of a position file."""

from gourdian.formats.toml_writing import toml_lines, toml_rows
from gourdian.games.farmageddon.pieces import SPACES, Back, with_back, words_of
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.games.farmageddon.table import Farm, Phase, Pile, Player, Space

_Keys = dict[str, object]


def write_table(table: Farm, rules: FarmRules) -> str:
    spaces = {f"spaces.{letter}": _space(space) for letter, space in zip(SPACES, table.spaces, strict=True)}
    piles = {
        "crop_deck": table.deck_size(rules, Back.CROP),
        "farmer_deck": table.deck_size(rules, Back.FARMER),
        "gone": words_of(table.gone),
        "face_down": _hidden(table.face_down, Back.CROP),
    } | _present({"forgotten": _hidden(table.face_down, Back.FARMER)})
    offer = table.offer and {"from": table.seat + 1, **table.offer.terms}
    turn: _Keys = {
        "phase": table.phase != Phase.PLAY and table.phase.name.lower(),
        "offer": offer,
        "looking_at": table.phase == Phase.TAKE and table.looking_at + 1,
        "composted": table.composted,
        "busy": table.busy,
        "quiet": sorted(seat + 1 for seat in table.quiet),
        "offers_made": table.offers_made,
        "declined": [{"to": old.to + 1, **old.terms} for old in table.declined],
        "draws_due": table.draws_due,
        "draws": table.draws,
    }
    return (
        toml_lines({"seat": table.mover + 1, "direction": "anticlockwise" if table.reversed else "clockwise"})
        + toml_rows("players", [_player(player) for player in table.players])
        + toml_lines(spaces | piles | _present(turn))
        + _memory(table)
    )


def _hidden(pile: Pile, back: Back) -> list[str] | int:
    known = words_of(with_back(pile.known, back))
    return known + ["?"] * pile.unknown[back] if known else pile.unknown[back]


def _present(keys: _Keys) -> _Keys:
    return {key: value for key, value in keys.items() if value}


def _player(player: Player) -> _Keys:
    crops, farmers = player.hand.unknown
    extras: _Keys = {"unseen_crops": crops, "unseen_farmers": farmers, "loose_compost": player.loose_compost}
    return {"money": player.money, "hand": words_of(player.hand.known)} | _present(extras)


def _space(space: Space) -> _Keys:
    crop: _Keys = {} if space.crop is None else {"crop": space.crop.word, "owner": space.owner + 1}
    extras = {"compost": space.compost, "worms": space.worms, "bumpers": space.bumpers}
    return crop | _present({**extras, "planted_this_turn": space.fresh, "manure": space.manure})


def memory_entries(table: Farm) -> list[_Keys]:
    entries: list[_Keys] = []
    for viewer, knowledge in enumerate(table.knowledge):
        if knowledge.composted:
            entries.append({"seat": viewer + 1, "composted": words_of(knowledge.composted)})
        for seat, hand in knowledge.hands.items():
            cards: _Keys = {"holds": words_of(hand.holds), "held": words_of(hand.held)}
            losses = {"crops_lost": hand.lost[0], "farmers_lost": hand.lost[1], "crops_taken": hand.robbed[0]}
            entries.append({"seat": viewer + 1, "of": seat + 1} | _present(cards | losses))
    return entries


def _memory(table: Farm) -> str:
    entries = memory_entries(table)
    # Without the key, a reader would take it that seats know the cards that the position shows them.
    shows_cards = table.phase in (Phase.TAKE, Phase.ANSWER) or any(any(pile.unknown) for pile in table.piles)
    return toml_rows("memory", entries) if entries or shows_cards else ""
