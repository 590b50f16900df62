"""`rules share` and `rules use`: the file is someone else's, and nothing of the user's is lost to it."""

import io
import json
import os
import shlex
import zipfile
from pathlib import Path

import pytest

import gourdian
from gourdian.games import GAMES, choose_variant, has_earlier_rules, load_rules, restore_saved_rules
from gourdian.model import is_fitted
from gourdian.model.evaluators import cache_path, read_fit
from gourdian.runtime import finish
from gourdian.training import deck_file, is_shared_deck, use_deck_in_slices
from gourdian.training.deck_file import Deck
from gourdian.training.starts import started

SAMPLE = Path(__file__).parents[1] / "compatibility" / "samples" / "farmageddon-cards-1.gourdian"
PUMPKIN = GAMES["pumpkin"]
RULES = {"cards": {"7": {"base": 1, "name": "Goblin™"}}}
VARIANT = choose_variant("pumpkin", RULES, crows="greedy,shy")


def weights(start):
    return started([VARIANT], start, (32, 32), {}, 0).finished()


def shared(start):
    return Deck(PUMPKIN, VARIANT.rules, {VARIANT: weights(start)}).packed()


def repacked(changes, compression=zipfile.ZIP_STORED):
    with (
        zipfile.ZipFile(SAMPLE) as sample,
        zipfile.ZipFile(data := io.BytesIO(), "w", compression) as archive,
    ):
        for name, member in ({name: sample.read(name) for name in sample.namelist()} | changes).items():
            archive.writestr(name, member)
    return data.getvalue()


def test_cards_and_their_fits_reach_another_owner(run, monkeypatch, tmp_path):
    Path("mine.toml").write_text('[cards.7]\nbase = 1\nname = "Goblin™"\n', "utf-8")
    cache_path(VARIANT).parent.mkdir(parents=True)
    weights(None).write(cache_path(VARIANT), VARIANT)
    assert (
        "1 fit in cards.gourdian\n  for Greedy and Shy"
        in run("rules share cards.gourdian --rules mine.toml").stdout
    )
    monkeypatch.setenv("GOURDIAN_CACHE", str(tmp_path / "theirs"))
    assert json.loads(run("rules use cards.gourdian --json").stdout)["fits"] == ["greedy-shy"]
    assert is_fitted(variant := choose_variant("pumpkin", "saved", crows="greedy,shy"))
    assert (variant, variant.rules.cards[7].name) == (VARIANT, "Goblin™")


def test_every_set_of_saved_rules_that_gives_way_can_be_had_back(run):
    def in_use():
        return json.loads(run("rules --json").stdout)["rules"]["hash"]

    hashes, ways_back = [], []
    for seeds in (1, 2, 3):
        Path("cards.toml").write_text(f"[cards.7]\nbase = {seeds}\n")
        ways_back += run("rules use cards.toml").stdout.split("gourdian rules use ")[1:]
        hashes.append(in_use())
    assert has_earlier_rules(PUMPKIN)
    restore_saved_rules(PUMPKIN)
    assert in_use() == hashes[1]
    run(["rules", "use", shlex.split(ways_back[0].splitlines()[0])[0]])
    assert in_use() == hashes[0]
    assert "To go back" in run("rules use default").stdout
    assert in_use() == load_rules(PUMPKIN, None).hash


def test_a_shared_fit_is_tested_and_the_one_that_it_beats_is_kept():
    poor = finish(use_deck_in_slices(shared("nothing"), "theirs"))
    assert (poor.fits, read_fit(VARIANT)) == ((), None)
    assert "left out: it played worse by" in poor.summary[1]
    weights("nothing").write(cache_path(VARIANT), VARIANT)
    before = cache_path(VARIANT).read_bytes()
    good = finish(use_deck_in_slices(shared(None), "theirs"))
    assert [path.read_bytes() for path in good.earlier_fits] == [before]
    assert read_fit(VARIANT).about.layers == weights(None).about.layers


def test_the_frozen_sample_opens():
    assert is_shared_deck(SAMPLE.read_bytes())
    deck = Deck.unpacked(SAMPLE.read_bytes(), "sample")
    assert deck.rules.overlay() == {"crops": {"wheat": {"pays": 5}}}
    assert [(variant.label, fit.about.layers) for variant, fit in deck.fits.items()] == [
        ("3-players", (32, 32))
    ]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: SAMPLE.read_bytes()[:-40], "damaged"),
        (lambda: SAMPLE.read_bytes().replace(b"pays = 5", b"pays = 6"), "damaged"),
        (lambda: repacked({}, zipfile.ZIP_DEFLATED), "damaged"),
        (lambda: repacked({"deck.toml": "format = 2"}), "upgrade Gourdian"),
        (lambda: repacked({"rules.toml": "[crops.wheat]\ncopies = 9999"}), "rules.toml, line 2"),
        (lambda: repacked({"rules.toml": "starting_money = 1"}), "made for other cards"),
        (lambda: repacked({"2-players.npz": "import os"}), "not a weights file"),
        (lambda: repacked({"../opening.bound.toml": "value = 1"}), "no fit for these cards"),
        (lambda: SAMPLE.read_bytes() + bytes(100_000), "over the limit"),
    ],
)
def test_a_bad_file_changes_nothing(monkeypatch, config_folder, cache_folder, make, cause):
    monkeypatch.setattr(deck_file, "MAX_DECK_BYTES", 100_000)
    Path("theirs").write_bytes(make())
    with pytest.raises(gourdian.GourdianError, match=cause):
        gourdian.use_rules("theirs")
    assert not (config_folder.exists() or cache_folder.exists())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("share", "name the file"),
        ("share cards.gourdian", "the shipped cards"),
        ("share two.toml", "is not a file of shared cards"),
        ("use two.toml", "unknown key"),
        (f"use {shlex.quote(os.devnull)}", "it is empty"),
        ("use missing", "cannot read it"),
        ("edit use x", "not both"),
    ],
)
def test_slips(run, line, cause):
    assert cause in run(f"rules {line}", status=2).stderr
