"""The questions that each game needs answered: about a table, and about an owner's cards."""

from collections.abc import Callable

from gourdian.variant import Rules
from gourdian_cli.asking import farmageddon, farmageddon_rules, pumpkin, pumpkin_rules
from gourdian_cli.asking.form import Form
from gourdian_cli.asking.rules_draft import RulesDraft
from gourdian_cli.console import Console

FORMS: dict[str, Callable[[Console, Rules], Form]] = {
    "pumpkin": pumpkin.PumpkinForm,
    "farmageddon": farmageddon.FarmForm,
}
DRAFTS: dict[str, Callable[[Console, Rules], RulesDraft]] = {
    "pumpkin": pumpkin_rules.PumpkinDraft,
    "farmageddon": farmageddon_rules.FarmDraft,
}
