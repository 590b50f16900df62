"""Every command and snippet in the manual is run, with its limits cut down."""

import re
import shlex
import shutil
import tomllib
from contextlib import contextmanager, nullcontext
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

import gourdian
from gourdian_cli.main import cli
from gourdian_cli.terminal.console import Console
from gourdian_cli.terminal.game_loop import GameLoop
from tests.table.answers import EDITS, lines

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# Of a repeated flag, the last counts.
BRIEFLY = {
    "hint": "--time 0.05",
    "solve": "--time 0.2",
    "bounds": "--time 0.1 --jobs 1",
    "match": "--deals 1",
    "tournament": "--deals 1",
    "review": "--iterations 5 --samples 2",
    "study": "--deals 2",
    "train": "--time 0.2",
    "bench": "--time 0.05",
    "play": "--time 0.01",
    "puzzles": "--count 1",
    "serve": "--help",  # it would never end
}
MIDGAME = ["", "A H", ". 2 2 .", "1 3 4A 2", "2 3H 2", ". 1", "", "3 5 6", 52, 2, 7, "", "", "", "table.toml"]
# For each command that asks questions: all its answers, and words that come only after the last of them.
ANSWERS = {"gourdian hint": (MIDGAME, "Saved."), "gourdian rules edit": (EDITS, "Saved")}
TURNS_PLAYED = 4


def blocks(page, *languages):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    return [text for language, text in fenced if language in languages]


def commands(page):
    typed = (
        line.removeprefix("$ ") for text in blocks(page, "", "console", "sh") for line in text.splitlines()
    )
    return [
        " ".join(shlex.split(line, comments=True)) if "#" in line else line
        for line in typed
        if line.startswith("gourdian ")
    ]


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_run_in_the_order_given(page):
    for command in commands(page):
        words = shlex.split(command)[1:]
        brief = "--games 20" if words[0] == "train" and "--time" not in words else BRIEFLY.get(words[0], "")
        brief += " --level medium" * ("--level" in words)
        answers, last_words = ANSWERS.get(command, ([], ""))
        with some_turns_played() if words[0] == "play" else nullcontext():
            result = CliRunner().invoke(
                cli, [*words, *brief.split()], input=lines(*answers), catch_exceptions=False
            )
            assert result.exit_code == 0 and last_words in result.output, f"{command}\n{result.output}"


@contextmanager
def some_turns_played():
    """By someone who takes each hint, and at a real table enters the first of the choices."""
    games = []

    def run(loop):
        games.append((loop._session, loop._session.turn_number))
        return run_loop(loop)

    def answer(_, prompt, completions=()):
        session, first_turn = games[0]
        if session.turn_number >= first_turn + TURNS_PLAYED:
            return "quit"
        if "Enter" in prompt or not completions:
            return ""
        return "hint" if f"hint {completions[0]}" in completions else completions[0]

    def refuse(_, fault):
        raise AssertionError(fault)

    run_loop = GameLoop.run
    with patch.object(GameLoop, "run", run), patch.multiple(Console, ask=answer, refuse=refuse):
        yield
    [(session, first_turn)] = games
    assert session.turn_number >= first_turn + TURNS_PLAYED or session.record.now.is_over


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_python_snippets_run(page):
    names = {}
    for snippet in blocks(page, "python"):
        exec(snippet, names)
    assert len(names) > 1


@pytest.mark.parametrize(
    "text", [text for page in PAGES for text in blocks(page, "toml")], ids=lambda text: text[:20]
)
def test_the_toml_snippets_are_positions_or_rules(text):
    keys = tomllib.loads(text)
    if list(keys) == ["memory"]:
        example = Path("examples/farmageddon.toml").read_text()
        assert "held" in gourdian.loads(text + example).dumps()
    elif "patch" in keys or "players" in keys:
        assert gourdian.loads(text).scores
    else:
        assert "[rules" in gourdian.new(keys.get("game", "pumpkin"), rules=keys).dumps()


def test_the_documented_deal_function_is_the_engines():
    names = {}
    exec(blocks(ROOT / "docs" / "reference.md", "python")[0], names)
    state = gourdian.new()
    deck = [move for move, odds in state.chance_outcomes() for _ in range(round(33 * odds))]
    for deal in range(20):
        assert (
            f"{deck[int(names['u'](deal, 0) * 33)]},"
            in gourdian.new(deal=deal).record().split('moves = """')[1][:9]
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
