"""`gourdian review`."""

import json
from html.parser import HTMLParser
from pathlib import Path

import pytest

import gourdian
from tests.pumpkin.samples import position_text
from tests.table.games import random_game

QUICK = "--iterations 30 --samples 4"


def reviewed(run, text, options=QUICK):
    return json.loads(run(f"review - --json {options}", stdin=text).stdout)


def test_an_endgame_mistake_has_its_exact_cost(run):
    state = gourdian.load(Path(__file__).parents[2] / "examples" / "endgame.toml")
    best, *_, worst = gourdian.hint(state, iterations=10**7).turns
    for turn in (best, worst):
        game = state.copy()
        for move in turn.moves:
            game.push(move)
        [judged] = reviewed(run, game.record(), "--iterations 10000000")["turns"]
        assert judged["exact"]
        assert (judged["cost"], judged["best_value"]) == pytest.approx((turn.gap, best.value))
    assert worst.gap > 0


def test_value_luck_and_cost_add_up_to_the_score(run):
    state = gourdian.new(deal=4)
    while not state.is_over:
        turns = gourdian.hint(state, iterations=1, top=2).turns
        for move in turns[-1].moves:
            state.push(move)
        state.draw_from(4)
    review = reviewed(run, state.record(), "--iterations 1000 --samples 8")
    [totals], first = review["totals"], review["turns"][0]
    assert totals["cost"] > 15
    expected = first["best_value"] - first["luck"] + totals["luck"] - totals["cost"]
    assert expected == pytest.approx(state.scores[0], abs=8)


@pytest.mark.parametrize("company", [{"players": 3}, {"game": "farmageddon", "players": 2}], ids=str)
def test_hidden_cards_change_nothing(run, company):
    whole = random_game(1, most_moves=30, **company)
    with_every_card = reviewed(run, whole.dumps(), f"{QUICK} --seat 2")
    as_seen = reviewed(run, whole.seen_by(1).dumps())
    assert len(as_seen["turns"]) > 1
    assert (as_seen["turns"], as_seen["totals"]) == (with_every_card["turns"], with_every_card["totals"])


def test_an_unfinished_turn_is_not_judged(run):
    review = reviewed(run, Path("opening.toml").read_text() + 'moves = "compost e3"')
    assert review["turns"] == []
    assert "middle of a turn" in review["notes"][0]


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.links = set(), set()
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.names.add(tag)
        self.links |= {value for name, value in attrs if name in ("href", "src")}


def test_the_page_stands_alone_and_escapes_names(run):
    rules = '[rules.cards.8]\nname = "<script>x</script>"\n'
    text = position_text("7 3 1A 1H 1", hand=[2, 4, 8], moves="play 8 d4") + rules
    Path("game.toml").write_text(text)
    for _ in range(2):  # an earlier review is replaced
        shown = run(f"review game.toml --html page.html {QUICK}").stdout
    assert [word for word in ("Turn 1 cost", "Best", "Luck", "Assumed") if word not in shown] == []
    page = Path("page.html").read_text(encoding="utf-8")
    tags = Tags(page)
    assert "&lt;script&gt;" in page
    assert {"svg", "table"} <= tags.names
    assert page.count("<script") == 1  # its own, for stepping
    assert all(link.startswith("#") for link in tags.links)
