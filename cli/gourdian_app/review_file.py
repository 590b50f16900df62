"""A review as one web page that needs no other file: the page's view, with its styles and script inside."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from gourdian.model import variant_of
from gourdian.review import Review

# Every release's pages begin so, which is how an earlier one is known to be ours to replace.
OPENING = (
    '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8"><meta name="generator" content="gourdian">\n'
)

_SHEETS = ("base", "controls", "board", "review")


def page(review: Review, name: str) -> str:
    from gourdian_app.rendering import render  # Jinja would slow the start of every command
    from gourdian_app.review_view import review_html

    sheets = [
        *(f"static/styles/{sheet}.css" for sheet in _SHEETS),
        f"games/{variant_of(review.end).game}/style.css",
    ]
    style = "".join(map(_source, sheets))
    script = _source("static/scripts/review-view.js") + "stepThrough(document.body);\n"
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    view = review_html(review, None)
    return OPENING + render(
        "review/file.html", name=name, view=view, style=style, script=script, policy=policy
    )


def _source(name: str) -> str:
    return files("gourdian_app").joinpath(name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
