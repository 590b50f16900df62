"""The short training that suits an evaluator to other rules, for people who need not know about training."""

import shlex

from gourdian.errors import TechnicalNote
from gourdian.model.rules_files import rules_argument
from gourdian.model.variant import Variant

FITTING_SECONDS = 30


def company_called(label: str) -> str:
    """A variant's label in a sentence: "3 players", or "Greedy and Shy"."""
    return label.replace("-", " ") if label[0].isdigit() else " and ".join(label.title().split("-"))


def fitting_advice(variant: Variant) -> TechnicalNote:
    rules = rules_argument(variant)
    flags = f"{variant.flags} --time {FITTING_SECONDS} --rules {shlex.quote(rules or 'FILE')}"
    first = "" if rules else "put them in FILE and "
    return TechnicalNote(f"To fit the evaluator to your rules, {first}run `gourdian train {flags}`.")
