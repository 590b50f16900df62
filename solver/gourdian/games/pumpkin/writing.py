"""A table as the lines of a position file."""

from gourdian.formats.toml_writing import toml_lines, toml_rows
from gourdian.games.pumpkin.grid import write_grid
from gourdian.games.pumpkin.pieces import DEFAULT_CORNER, SEEDLING, UNKNOWN, CrowPair, card_value, cell_name
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Cards, Phase, Table


def write_table(table: Table, rules: PumpkinRules, crows: CrowPair) -> str:
    solitaire = len(table.hands) == 1
    rows, corner = write_grid(table, crows)
    before: dict[str, object] = (
        {"crows": [crow.name.lower() for crow in crows]}
        if solitaire
        else {"players": len(table.hands), "seat": table.seat + 1}
    )
    if corner != DEFAULT_CORNER:
        before["corner"] = cell_name(corner)

    after: dict[str, object] = {}
    if rules.has_gourds:
        plots = sorted(table.plots.items())
        after["bottoms"] = {
            cell_name(c): card_value(plot.bottom) for c, plot in plots if plot.bottom != SEEDLING
        }
    after |= {
        "hands": [_listed(hand) for hand in table.hands],
        "scores": table.scores,
        "compost": table.compost,
        "discard": _listed(table.discard),
    }
    if rules.gourds_leave:
        after["set_aside"] = _listed(table.set_aside)
    if solitaire:
        after["refresh_used"] = table.refresh_used
    if rules.has_turn_limit:
        after["turn"] = table.turn
    unless_empty = {
        "phase": table.phase != Phase.PLAY and table.phase.name.lower(),
        "played": table.played is not None and cell_name(table.played),
        "activated": [cell_name(cell) for cell in table.activated],
        "crow_to_move": solitaire and table.phase == Phase.CROW and crows[table.flying_crow].name.lower(),
        "turn": table.turn,
        "idle_turns": table.idle_turns,
        "draws": table.draws,
    }
    after |= {key: value for key, value in unless_empty.items() if value}
    return f'{toml_lines(before)}patch = """\n{rows}"""\n{toml_lines(after)}{_memory(table)}'


def _listed(cards: Cards) -> list[int | str]:
    return [card_value(card) for card in sorted(cards, key=lambda card: (card == UNKNOWN, card))]


def memory_entries(table: Table) -> list[dict[str, object]]:
    return [
        {"seat": seat + 1, "holds": [_listed(cards) for cards in holding]}
        for seat, holdings in enumerate(table.holdings)
        for holding in holdings
    ]


def _memory(table: Table) -> str:
    entries = memory_entries(table)
    # Without the key, a reader would take it that the mover knows the other cards shown.
    others = [card for seat, hand in enumerate(table.hands) if seat != table.seat for card in hand]
    needed = entries or (any(others) and any(UNKNOWN in hand for hand in table.hands))
    return toml_rows("memory", entries) if needed else ""
