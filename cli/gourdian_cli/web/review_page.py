"""A review as one web page, which needs no other file and runs no script."""

import math
import re
from collections.abc import Iterable, Sequence
from html import escape

from gourdian.review import JudgedTurn, Review
from gourdian_cli.terminal import drawing
from gourdian_cli.terminal.drawing import reviews
from gourdian_cli.terminal.drawing.pumpkin import ORANGE

OPENING = (
    '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8"><meta name="generator" content="gourdian">\n'
)

_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem;
       color: #222; background: #fff }
table { border-collapse: collapse }
th, td { padding: .25rem .7rem; text-align: left; vertical-align: top; border-bottom: 1px solid #ddd }
.turns td:not(:last-child) { white-space: nowrap }
.turns { width: 100% }
.mistake { background: #fdeee6 }
pre { background: #f4f1ea; padding: .8rem; overflow-x: auto; font-size: 14px }
.orange { background: #ffa64d }
.white { background: #fff; outline: 1px solid #bbb }
summary { cursor: pointer }
.note { color: #555; font-size: 14px }
svg { width: 100%; font-size: 13px }
"""
_SEAT_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#8d5fb0")
_WIDTH, _HEIGHT, _MARGIN = 860, 300, 44
_PAINTED = re.compile(r"((?:\ufdd0\[[0-9;]+m)+)([^\ufdd0]*)\ufdd0\[0m")


def page(review: Review, name: str) -> str:
    title = escape(f"Review of {name}")
    headings, *totals = reviews.totals_rows(review)
    worst = review.worst(reviews.WORST_SHOWN)
    notes = [reviews.explanation(review), *review.notes, review.end._variant.rules.caveat]
    parts = [
        f'{OPENING}<meta name="viewport" content="width=device-width"><title>{title}</title>',
        f"<style>{_STYLE}</style><h1>{title}</h1><p>{escape(reviews.outcome(review))}</p>",
        f"<table><tr>{_cells('th', headings)}</tr>",
        *(f"<tr>{_cells('td', row)}</tr>" for row in totals),
        "</table>",
        *(f'<p class="note">{escape(note)}</p>' for note in notes if note),
        _graph(review) if review.turns else "",
        "<h2>The worst mistakes</h2>",
        *(f"<h3>{escape(reviews.cost_sentence(review, turn))}</h3>{_position(turn)}" for turn in worst),
        "" if worst else "<p>None was found.</p>",
        '<h2>Every turn</h2><p class="note">Click a turn to see its table.</p>',
        f'<table class="turns"><tr>{_cells("th", (*reviews.TURN_HEADINGS, "Played"))}</tr>',
        *(_turn_row(review, index) for index in range(len(review.turns))),
        "</table></html>\n",
    ]
    return "\n".join(parts)


def _cells(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _turn_row(review: Review, index: int) -> str:
    turn = review.turns[index]
    best = f"<br>best: {escape(reviews.moves_text(turn.best))}" if turn.cost else ""
    style = ' class="mistake"' if turn.is_mistake else ""
    return (
        f'<tr id="turn-{index}"{style}>{_cells("td", reviews.turn_cells(review, turn))}<td><details>'
        f"<summary>{escape(reviews.moves_text(turn.played))}{best}</summary>{_position(turn)}</details></td></tr>"
    )


def _position(turn: JudgedTurn) -> str:
    """The terminal's drawing, with its colours."""
    board = _PAINTED.sub(
        lambda found: f'<span class="{"orange" if f";{ORANGE}m" in found[1] else "white"}">{found[2]}</span>',
        escape("\n".join(drawing.draw(turn.position, turn.best))),
    )
    told = reviews.comparison(turn)
    labels = list(told) if turn.cost else ["Played"]
    return f"<pre>{board}</pre>" + "".join(
        f"<p><b>{label}:</b> {escape(told[label])}</p>" for label in labels
    )


def _ticks(low: float, high: float) -> Sequence[int]:
    """Round numbers that take in both."""
    step = next(
        size * 10**power for power in range(12) for size in (1, 2, 5) if high - low <= 6 * size * 10**power
    )
    return range(math.floor(low / step) * step, (math.floor(high / step) + 1) * step + 1, step)


def _graph(review: Review) -> str:
    """Each seat's value through the game, with a bar down from it for each mistake's cost."""
    factor, turns = reviews.scale(review), review.turns
    lowest, highest = min(turn.value - turn.cost for turn in turns), max(turn.value for turn in turns)
    ticks = _ticks(lowest * factor, highest * factor) if factor == 1 else range(0, 101, 25)

    def x(index: int) -> float:
        return round(_MARGIN + (_WIDTH - 2 * _MARGIN) * index / max(len(turns) - 1, 1), 1)

    def y(value: float) -> float:
        share = (max(value, ticks[0]) - ticks[0]) / (ticks[-1] - ticks[0])
        return round(_HEIGHT - _MARGIN - (_HEIGHT - 1.6 * _MARGIN) * share, 1)

    subject = "Expected final score" if factor == 1 else "Chance to win (%), as each seat saw it"
    shapes = [
        f'<path d="M{_MARGIN} {y(tick)}H{_WIDTH - _MARGIN}" stroke="#ddd"/>'
        f'<text x="{_MARGIN - 8}" y="{y(tick) + 4}" text-anchor="end">{tick}</text>'
        for tick in ticks
    ]
    shapes += [
        f'<text x="{x(index)}" y="{_HEIGHT - _MARGIN + 18}" text-anchor="middle">{turns[index].number}</text>'
        for index in range(0, len(turns), math.ceil(len(turns) / 16))
    ]
    shapes.append(f'<text x="{_WIDTH / 2}" y="{_HEIGHT - 6}" text-anchor="middle">Turn</text>')
    for place, player in enumerate(total.player for total in review.totals):
        own = [(index, turn) for index, turn in enumerate(turns) if turn.player == player]
        points = " ".join(f"{x(index)},{y(turn.value * factor)}" for index, turn in own)
        colour = _SEAT_COLOURS[player]
        shapes.append(
            f'<g stroke="{colour}" fill="{colour}"><polyline points="{points}" fill="none" stroke-width="2"/>'
        )
        if factor != 1:
            shapes.append(f'<text x="{_MARGIN + 70 * place}" y="14" stroke="none">● Seat {player + 1}</text>')
        for index, turn in own:
            top, bottom = y(turn.value * factor), y((turn.value - turn.cost) * factor)
            bar = f'<path d="M{x(index)} {top}V{bottom}" stroke-width="6" opacity=".45"/>' * turn.is_mistake
            shapes.append(
                f'<a href="#turn-{index}"><title>{escape(reviews.cost_sentence(review, turn))}</title>'
                f'{bar}<circle cx="{x(index)}" cy="{top}" r="2.5"/></a>'
            )
        shapes.append("</g>")
    return (
        f'<h2>{subject}</h2><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{subject}">'
        f'{"".join(shapes)}</svg><p class="note">A bar hangs from each mistake, as long as its cost.</p>'
    )
