"""What the command line says about itself."""

import pytest
from click.testing import CliRunner

from gourdian_cli.main import cli


@pytest.mark.parametrize("name", sorted(cli.commands))
def test_every_command_has_an_example(run, name):
    assert f"gourdian {name}" in run(f"{name} --help").stdout.partition("Example")[2]


def test_a_misspelt_command_gets_a_suggestion(run):
    assert "'review'" in run("reveiw", status=2).stderr


@pytest.mark.parametrize(
    ("words", "offered"), [("re", "review"), ("rules e", "edit"), ("play --ta", "--table")]
)
def test_the_shell_completes(words, offered):
    env = {
        "_GOURDIAN_COMPLETE": "bash_complete",
        "COMP_WORDS": f"gourdian {words}",
        "COMP_CWORD": str(len(words.split())),
    }
    assert CliRunner().invoke(cli, env=env).stdout.split() == [f"plain,{offered}"]
