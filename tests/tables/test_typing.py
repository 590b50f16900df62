"""The table at the start of any turn of a random game can be typed at the prompts."""

import pytest

import gourdian
from gourdian.games.pumpkin.table import rows_of_cells
from gourdian.session.history import by_turn
from gourdian_cli.terminal.asking import FORMS
from gourdian_cli.terminal.console import Console
from tests.table.games import random_game
from tests.tables.games import GOURDS, KINDS


class Onlooker(Console):
    """Answers each question about a new table as someone who sees it would."""

    def __init__(self, table):
        super().__init__()
        self.table, self.rows = table, iter([*patch_rows(table), ""] if "plots" in table else [])

    def show(self, lines):
        pass

    def refuse(self, fault):
        raise fault

    def ask(self, prompt, completions=()):
        if prompt.startswith("Row"):
            return next(self.rows)
        answers = {"Change anything": "no"} | (patch_answers if "plots" in self.table else farm_answers)(
            self.table
        )
        return str(next(answer for start, answer in answers.items() if prompt.startswith(start)))


def typed(cards):
    return " ".join(map(str, cards)) or "none"


def patch_rows(table):
    """As they are pasted from a drawing, so that the cells keep their names."""
    rows, plots = (
        rows_of_cells(plot["cell"] for plot in table["plots"]),
        {p["cell"]: p for p in table["plots"]},
    )
    words = {cell: f"{p['number']}{(p['crow'] or '')[:1]}{'*' * p['scarecrow']}" for cell, p in plots.items()}
    yield "     " + "    ".join(cell[0] for cell in rows[0])
    yield from (f"{row[0][1:]:>2}   " + "".join(f"{words.get(cell, '.'):5}" for cell in row) for row in rows)


def patch_answers(table):
    hands, bottoms = table["hands"], [(p["cell"], p["bottom"]) for p in table["plots"]]
    return {
        "Your two crows": " ".join(table["crows"]) if len(hands) == 1 else len(hands),
        "Your seat": table["seat"],
        "Like e5 3": typed(f"{cell} {card}" for cell, card in bottoms if card != 1),
        "Spent gourds": typed(table["set_aside"]),
        "Turns finished": table["turn"],
        "Your hand": typed(hands[table["seat"] - 1]),
        "Your seeds": table["scores"][0],
        **{f"Seeds of seat {seat}": score for seat, score in enumerate(table["scores"], 1)},
        **{f"Cards in seat {seat}": len(hand) for seat, hand in enumerate(hands, 1)},
        "Cards left in the compost": len(table["compost"]),
        "Discards": typed(table["discard"]),
        "Cards left in the deck": table["deck_left"],
        "Have you used": "yes" if table["refresh_used"] else "no",
    }


def farm_answers(table):
    """From seat 1, playing clockwise. No spent card is remembered."""
    own, *others = table["players"]
    counts = {"owner": "seat", "compost": "compost", "bumpers": "bumpers", "manure": "manure"}
    return {
        "Players": len(table["players"]),
        "Your hand": typed(table["hands"][0]),
        "Your money": f"{own['money']} {own['loose_compost']}",
        **{
            f"Seat {one['seat']}": typed(
                one[key] for key in ("money", "unseen_crops", "unseen_farmers", "loose_compost")
            )
            for one in others
        },
        **{
            f"Space {space['space']}": typed(
                [
                    space["crop"] or "empty",
                    *["worms"] * space["worms"],
                    *(f"{word} {space[key]}" for key, word in counts.items() if space[key]),
                ]
            )
            for space in table["spaces"]
        },
        "Gone": "none",
        "Cards left": f"{table['crop_deck']} {table['farmer_deck']}",
    }


@pytest.mark.parametrize(
    "company",
    [*KINDS.values(), {"rules": GOURDS | {"spent_gourds": "return"}}, {"players": 3, "rules": GOURDS}],
    ids=[*KINDS, "returning-gourds", "gourds-for-three"],
)
def test_the_start_of_any_turn_can_be_typed(company):
    record, sizes = random_game(2, **company), set()
    starts = [
        turn[0].before for turn in by_turn([step for step in record.steps if not step.before.is_chance])
    ]
    for position in starts[-12:] + starts[:-12:4]:
        table = gourdian.State(record.variant, position).view(position.mover).to_dict()
        if table["game"] == "pumpkin":
            parts = ["plots", "compost", "discard", "set_aside", "deck_left", "refresh_used", "seat"]
        else:
            table = from_the_movers_seat(table)
            parts = ["players", "spaces", "crop_deck", "farmer_deck"]
        entered = FORMS[table["game"]](Onlooker(table), record.variant.rules).fill_in().to_dict()
        parts += ["hands", "scores"]
        assert [entered[part] for part in parts] == [table[part] for part in parts]
        sizes |= set(map(len, table["hands"]))
    assert min(sizes) < 3 or company != {"players": 3}


def from_the_movers_seat(table):
    count, step = len(table["players"]), 1 if table["direction"] == "clockwise" else -1
    order = [(table["seat"] - 1 + step * place) % count for place in range(count)]
    turned = {key: [table[key][seat] for seat in order] for key in ("players", "hands", "scores")}
    turned["players"] = [player | {"seat": seat} for seat, player in enumerate(turned["players"], 1)]
    spaces = [
        space | {"owner": space["owner"] and order.index(space["owner"] - 1) + 1} for space in table["spaces"]
    ]
    return table | turned | {"spaces": spaces}
