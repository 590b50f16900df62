"""`solve` with the draws known, against a brute-force search with the same draws."""

import random
import tomllib
from functools import cache
from itertools import count

import pytest

import gourdian
from gourdian.games.pumpkin.bounds.known_draws.known_shuffle import relaxation_for
from gourdian.model.evaluators import find_evaluator
from gourdian_ext.pumpkin_bounds import DealBeam, KnownDealer, SketchSearch, with_known_draws
from gourdian_ext.search import Budget
from tests.pumpkin.oracle import CARD_TEXTS, Oracle, TooBigError
from tests.pumpkin.samples import PAIRS, deck_of, position, thrifty_move
from tests.pumpkin.test_deals import index_drawn
from tests.search.endgames import endgames
from tests.search.made_up import made_up, small_ending

SLACK = 1e-7

each_pair = pytest.mark.parametrize("crows", PAIRS, ids="-".join)


class PerfectInformation:
    """Plain expectimax in which a deal, or an order while it lasts, makes the draws."""

    def __init__(self, oracle, state, deal=None, order=None, most_tables=800):
        self.oracle, self.deal, self.order, self.most_tables, self.values = (
            oracle,
            deal,
            order,
            most_tables,
            {},
        )
        self.start = oracle.read(state.dumps())
        self.first_draw = 0 if deal is None else tomllib.loads(state.dumps()).get("draws", 0)

    def due(self, table, draws):
        """The text of the draw, or None if it is chance."""
        deck = table.deck or table.discard
        if self.deal is not None:
            return f"draw {CARD_TEXTS[deck[index_drawn(self.deal, draws, len(deck))]]}"
        return f"draw {self.order[draws]}" if draws < len(self.order) else None

    def value(self, table, draws):
        if table.phase == "over":
            return table.scores[0]
        if (table, draws) not in self.values:
            if len(self.values) >= self.most_tables:
                raise TooBigError
            options, odds = self.oracle.options(table), self.oracle.odds(table)
            if not odds:
                value = max(self.value(after, draws) for after in options.values())
            elif due := self.due(table, draws):
                value = self.value(options[due], draws + 1)
            else:
                value = sum(odds[move] * self.value(options[move], draws) for move in odds)
            self.values[table, draws] = value
        return self.values[table, draws]

    def follow(self, moves):
        """The table and the count of draws after a line, whose draws must be the known ones."""
        table, draws = self.start, self.first_draw
        for move in map(str, moves):
            if odds := self.oracle.odds(table):
                due = self.due(table, draws)
                assert [move] == ([due] if due else list(odds))
                draws += bool(due)
            table = self.oracle.options(table)[move]
        return table, draws


def a_shuffle(kind, oracle, state, rng):
    if kind == "deal":
        return {"deal": rng.randrange(1000)}
    deck = [CARD_TEXTS[card] for card in oracle.read(state.dumps()).deck]
    return {"order": rng.sample(deck, len(deck))}


def check(state, search, shuffle, budgets=(1, 30, 1000, 10**6), threads=1):
    truth, before = search.value(search.start, search.first_draw), state.dumps()
    for nodes in budgets:
        solution = gourdian.solve(state, nodes=nodes, memory=2, threads=threads, **shuffle)
        where = shuffle, nodes, before
        assert solution.lower - SLACK <= truth <= solution.upper + SLACK, where
        assert solution.exact == (solution.lower == solution.upper) == (solution.stopped is None), where
        assert solution.objective == f"known_{next(iter(shuffle))}"
        end, draws = search.follow(solution.moves)
        assert search.value(end, draws) >= solution.lower - SLACK, where
        replayed = gourdian.loads(solution.record)
        assert (replayed.is_over, replayed.scores) == (end.phase == "over", end.scores), where
        assert replayed.scores[0] == solution.lower if replayed.is_over else "order" in shuffle, where
    assert solution.exact, where
    assert state.dumps() == before


@cache
def small_cases(crows, kind, number=4):
    """Every other one is from the middle of a turn."""
    cases = []
    for seed in count():
        rng = random.Random(f"{crows} {kind} {seed}")
        rules, state = (
            small_ending(crows, rng)
            if seed % 2
            else made_up(crows, rng, 6, movers=0, scarecrow=0, seedlings=0)
        )
        for _ in range(len(cases) % 2 * rng.randint(1, 4)):
            if not state.is_over:
                state.push(thrifty_move(state, rng))
        oracle = Oracle(crows, rules=rules)
        shuffle = a_shuffle(kind, oracle, state, rng)
        search = PerfectInformation(oracle, state, **shuffle)
        try:
            search.value(search.start, search.first_draw)
        except TooBigError:
            continue
        cases += [(state, search, shuffle)] * (len(search.values) >= 10)
        if len(cases) == number:
            return cases
    raise AssertionError


@each_pair
@pytest.mark.parametrize("kind", ["deal", "order"])
def test_bounds_hold_the_best_score_and_the_line_earns_the_lower(crows, kind):
    for index, case in enumerate(small_cases(crows, kind)):
        check(*case, threads=1 + index // 2 % 2)


@each_pair
@pytest.mark.parametrize("kind", ["deal", "order"])
@pytest.mark.parametrize(
    ("rules", "ruling"), [("gourds", "spent_gourds"), ("returning-gourds", "turn_limit")]
)
def test_gourds(crows, kind, rules, ruling):
    plain, solved = endgames(crows, rules, False)
    state, _ = solved[-1]
    shuffle = a_shuffle(kind, plain.oracle, state, random.Random(0))
    check(state, PerfectInformation(plain.oracle, state, **shuffle, most_tables=10**4), shuffle)
    assert ruling in " ".join(gourdian.solve(state, nodes=1, **shuffle).notes)


@pytest.mark.parametrize("draws", [300, 50_000])
def test_the_bound_uses_the_deals_draws_however_many_came_before(draws):
    powers = {"scarecrow": False, "extra_discard": False, "refresh": False}
    crows, rules = ("aggressive", "shy"), deck_of(7, 3, 2, 2, 2, 2, 2, 1) | {"powers": powers}
    keys = {"hand": [2, 4], "phase": "draw", "draws": draws, "scores": [0]}
    state = position("1 1 1 1 1 1A 1S 3", crows=crows, rules=rules, **keys)
    for deal in range(15):
        line = gourdian.solve(state, deal=deal, nodes=10**5, memory=8)
        assert gourdian.solve(state, deal=deal, nodes=100, memory=8).upper >= line.lower, deal
    with pytest.raises(gourdian.PositionError, match="draws"):
        gourdian.loads(state.dumps().replace(f"draws = {draws}", "draws = 65536"))


@each_pair
def test_a_whole_deal_replays_to_its_score_with_the_deals_draws(crows):
    rules = deck_of(8, 5, 4, 2, 2, 1, 1, 1)
    opening = gourdian.new(crows=crows, rules=rules)
    brief, longer = (gourdian.solve(opening, deal=3, nodes=nodes, memory=16) for nodes in (300, 30_000))
    assert max(brief.lower, longer.lower) <= min(brief.upper, longer.upper)
    end, _ = PerfectInformation(Oracle(crows, rules=rules), opening, deal=3).follow(longer.moves)
    assert (end.phase, end.scores) == ("over", (longer.lower,))
    assert gourdian.loads(longer.record).scores == (longer.lower,)


@each_pair
def test_a_guided_beam_finds_the_best_line_of_an_ending_and_none_better(crows):
    cases = [case for case in small_cases(crows, "deal") if case[0].phase == "play"]
    assert cases
    for state, search, shuffle in cases:
        start = with_known_draws(state._timeline.view(0), shuffle["deal"], [])
        sketches = SketchSearch(start, KnownDealer(relaxation_for(start, 2**21)[0]), 2**16)
        best = int(search.value(search.start, search.first_draw))
        network = find_evaluator(state._variant, None).network()
        too_high, moves = (
            DealBeam(start, sketches, 1).find(best + more, 200, network, Budget()) for more in (1, -2)
        )
        for move in moves:
            start.push(move)
        assert (too_high, start.is_over, start.scores()) == (None, True, [best]), (shuffle, state.dumps())


@pytest.mark.parametrize("shuffle", [{"deal": 1}, {"order": ""}])
def test_a_finished_game_is_worth_its_score(shuffle):
    state = position("7 3 1A 1H 1 1 1 1", "play 8 d4", hand=[6, 7, 8], rules=deck_of(7, 2, 2, 1, 1, 2, 2, 1))
    if "order" in shuffle:
        shuffle = {"order": Oracle(PAIRS[1], rules=state._variant.rules.overlay()).read(state.dumps()).deck}
    solution = gourdian.solve(state, nodes=100, **shuffle)
    assert (solution.exact, solution.lower, solution.upper, solution.moves) == (True, 28, 28, ())


@pytest.mark.parametrize(
    ("shuffle", "cause"),
    [
        ({"order": "2 3"}, "whole deck of 3 cards.*lacks 4"),
        ({"order": "2 3 4 4"}, "has extra 4"),
        ({"order": [2, 3, 8]}, "lacks 4 and has extra 8"),
        ({"order": "2 3 turnip"}, "order.*turnip"),
        ({"order": "2 3 4", "deal": 1}, "not both"),
        ({"deal": -1}, "deal"),
    ],
)
def test_a_bad_shuffle_is_refused_with_its_cause(shuffle, cause):
    opening = gourdian.new(rules=deck_of(7, 3, 3, 1, 0, 0, 0, 0))
    with pytest.raises(ValueError, match=cause):
        gourdian.solve(opening, nodes=10, **shuffle)


def test_a_line_that_ends_at_a_reshuffle_has_an_estimate_of_the_whole_game():
    order = "1 3 2 7 6 4 2 3 2 1 2 4 4 2 7 5 4 3 5 1 5 6 2 3 4 6 3 5 3 1 8 1 2"
    solution = gourdian.solve(gourdian.new(), order=order, nodes=100_000)
    assert not gourdian.loads(solution.record).is_over
    assert solution.lower < 150 < solution.estimate <= solution.upper
