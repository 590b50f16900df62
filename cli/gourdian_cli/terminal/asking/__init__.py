"""The questions that each game needs answered: about a table, and about an owner's cards."""

from collections.abc import Callable

from gourdian.model import Rules
from gourdian_cli.terminal.asking import farmageddon, farmageddon_rules, pumpkin, pumpkin_rules
from gourdian_cli.terminal.asking.form import Form
from gourdian_cli.terminal.asking.rules_interview import RulesInterview
from gourdian_cli.terminal.console import Console

FORMS: dict[str, Callable[[Console, Rules], Form]] = {
    "pumpkin": pumpkin.PumpkinForm,
    "farmageddon": farmageddon.FarmForm,
}
INTERVIEWS: dict[str, Callable[[Console, Rules], RulesInterview]] = {
    "pumpkin": pumpkin_rules.PumpkinInterview,
    "farmageddon": farmageddon_rules.FarmInterview,
}
