"""`review --html`. Its page is used in a browser by test_whole_games.py."""

from click.testing import CliRunner

from gourdian_cli.main import cli
from tests.app.asking import ROOT

FIRST_RELEASE = (
    '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8"><meta name="generator" content="gourdian">\n'
    '<meta name="viewport" content="width=device-width"><title>Review of game.toml</title>\n'
)


def test_a_page_of_the_first_release_is_replaced(tmp_path):
    page, record = tmp_path / "review.html", ROOT / "examples" / "record.toml"
    page.write_text(FIRST_RELEASE)
    arguments = ["review", str(record), "--html", str(page), "--iterations", "5", "--samples", "2"]
    assert CliRunner().invoke(cli, arguments).exit_code == 0
    assert "Next mistake" in page.read_text(encoding="utf-8")
