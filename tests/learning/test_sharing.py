"""`rules share` and `rules use`: the file is someone else's, and nothing of the user's is lost to it."""

import io
import json
import os
import shlex
import zipfile
from pathlib import Path

import numpy as np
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


def with_about(**changes):
    """The sample, with other words in its fit."""
    with zipfile.ZipFile(SAMPLE) as sample:
        arrays = dict(np.load(io.BytesIO(sample.read("3-players.npz"))))
    arrays["about"] = np.array(json.dumps(json.loads(str(arrays["about"])) | changes))
    np.savez_compressed(fit := io.BytesIO(), **arrays)
    return repacked({"3-players.npz": fit.getvalue()})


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
    general, theirs = weights(None), shared(None)  # once there is a fit, these would start from it
    weights("nothing").write(cache_path(VARIANT), VARIANT)
    before = cache_path(VARIANT).read_bytes()
    good = finish(use_deck_in_slices(theirs, "theirs"))
    assert [path.read_bytes() for path in good.earlier_fits] == [before]
    assert read_fit(VARIANT).checksum == general.checksum


def test_the_frozen_sample_opens():
    assert is_shared_deck(SAMPLE.read_bytes())
    deck = Deck.unpacked(SAMPLE.read_bytes(), "sample")
    assert deck.rules.overlay() == {"crops": {"wheat": {"pays": 5}}}
    assert [(variant.label, fit.about.layers) for variant, fit in deck.fits.items()] == [
        ("3-players", (32, 32))
    ]


def test_taking_the_same_file_again_makes_no_copies():
    for _ in range(2):
        taken = finish(use_deck_in_slices(shared(None), "theirs"))
    assert (taken.fits, taken.earlier, taken.earlier_fits) == (("greedy-shy",), None, ())


def test_a_fit_for_the_shipped_cards_is_passed_over(cache_folder):
    renamed = choose_variant("pumpkin", {"cards": {"7": {"name": "Goblin"}}})
    fit = started([renamed], "nothing", (32, 32), {}, 0).finished()
    taken = finish(use_deck_in_slices(Deck(PUMPKIN, renamed.rules, {renamed: fit}).packed(), "theirs"))
    assert (len(taken.summary), cache_folder.exists()) == (1, False)


def test_the_rules_that_a_fit_claims_are_not_kept():
    nested = json.loads('{"a":' * 600 + "1" + "}" * 600)
    [fit] = Deck.unpacked(with_about(rules=nested), "theirs").fits.values()
    assert fit.about.rules == {"crops": {"wheat": {"pays": 5}}}


def test_a_record_can_give_its_cards_and_a_wrong_total_is_pointed_out(run):
    Path("game.toml").write_text(gourdian.new(rules=RULES).record(), "utf-8")
    run("rules use game.toml")
    assert load_rules(PUMPKIN, "saved").hash == VARIANT.rules.hash
    short = load_rules(PUMPKIN, {"cards": {"7": {"copies": 1}}})
    Path("short.gourdian").write_bytes(Deck(PUMPKIN, short, {}).packed())
    assert "add up to 43" in run("rules use short.gourdian").stderr


@pytest.mark.parametrize("command", ["hint", "play", "new --rules"])
def test_other_commands_say_which_one_takes_shared_cards(run, command):
    assert "`gourdian rules use`" in run([*command.split(), str(SAMPLE)], status=2).stderr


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
        (lambda: with_about(game="x" * 5000), "not a weights file"),
        (lambda: zipfile.ZipFile(SAMPLE).read("3-players.npz"), "not a file of shared cards"),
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
