"""Seeded random use of the page. No card of another seat is ever in it, and no move vanishes untold."""

import re
from collections import Counter
from random import Random

import pytest

from gourdian.games import read_record
from gourdian.games.farmageddon import Card
from tests.app.browsing import await_screen, click, double_tap, follow_link, press, settle, take_the_hint

pytestmark = pytest.mark.usefixtures("brief_hints", "brief_reviews")

ROUNDS = 3
AS_IT_ONCE_WAS = -1  # in place of the number of moves that a person was told would go
CARD_WORDS = re.compile("|".join(card.word for card in Card), re.IGNORECASE)
# Only a seat itself is told what it drew, or what it put face down.
TOLD_OF_ANOTHER = re.compile(r"(Seat \d|They) (drew (?!a card)|put (?!a card|loose)[\w ]+ face down)")

# Every card that is drawn face up is noted with its seat, even if it is in the page only for a moment.
WATCH = """window.shownSeats = new Set();
new MutationObserver(() => {
  const cards = document.querySelectorAll("svg [data-card][data-seat]");
  for (const card of cards) shownSeats.add(Number(card.dataset.seat));
}).observe(document, { childList: true, subtree: true });"""
EVERYTHING = """() => {
  const seats = [...shownSeats];
  shownSeats.clear();
  const text = JSON.stringify([document.body.textContent, location.hash, history.state, localStorage]);
  const turns = [...document.querySelectorAll(".history strong")].map((who) => who.parentElement.textContent);
  return { seats, text, turns, cover: Number(document.querySelector("[data-do=sit]")?.dataset.seat) || 0 };
}"""


class Walk:
    """The device is handed over as soon as a cover asks for that, before anyone has lifted it."""

    def __init__(self, served, page, name, seed):
        self.served, self.page, self.name, self.rng = served, page, name, Random(seed)
        self.seated, self.done, self.versions = None, Counter(), []

    def run(self):
        """Every action has its share of the steps, in a random order."""
        rare = [
            self.undo,
            self.redo,
            self.review,
            self.twice,
            self.take,
            self.back,
            self.reload,
            self.restart,
        ]
        actions = ROUNDS * [*[self.move] * 10, *[self.correct] * 2, *rare]
        self.rng.shuffle(actions)
        for action in actions:
            if self.page.locator(".cover").count():
                if self.rng.random() < 0.3:
                    self.step(self.rng.choice([self.back, self.back, self.reload]))
                self.step(self.sit)
            self.step(action)

    def moves(self):
        record = read_record(self.served.text(self.name), "", None)
        return [step.text for step in record.steps if record.asks_person(step.before)]

    def step(self, action):
        before = self.moves()
        may_go = action() or 0
        settle(self.page)
        self.page.wait_for_function("() => document.querySelector('#prompt').textContent !== 'Thinking…'")
        after = self.moves()
        lost = sum((Counter(before) - Counter(after)).values())
        assert (after in self.versions or not lost) if may_go == AS_IT_ONCE_WAS else lost <= may_go, (
            action.__name__
        )
        self.versions.append(before)
        assert action != self.twice or len(after) <= len(before) + 1 or after[-1].startswith("draw")
        self.check_secrets()

    def check_secrets(self):
        found = self.page.evaluate(EVERYTHING)
        assert set(found["seats"]) <= {self.seated} and not TOLD_OF_ANOTHER.search(found["text"])
        others = [turn for turn in found["turns"] if not turn.startswith(("You", f"Seat {self.seated}"))]
        assert not re.search(r"(?i)compost space . with (?!a card|loose)", " ".join(others))
        if found["cover"]:
            self.seated = None
            assert not CARD_WORDS.search(found["text"]) and not re.search(r"the \d|line=", found["text"])

    def pick(self, selector):
        found = self.page.locator(selector)
        return found.nth(self.rng.randrange(count)) if (count := found.count()) else None

    def tap_a_move(self):
        """Farm Futures is left alone, since it shows another seat's cards by right."""
        for _ in range(3):
            closing = self.rng.random() < 0.6 and self.pick(
                "[data-move=end]:visible, [data-move=keep]:visible"
            )
            target = closing or self.pick(".lit:not([data-place$=futures]), [data-do=choose]:visible")
            if target is None or self.page.locator("dialog[open]").count():
                break
            click(target)
            settle(self.page)
            if not self.page.locator(".chosen").count():
                break
        self.close_dialogs()

    def close_dialogs(self):
        self.page.evaluate("document.querySelectorAll('dialog').forEach((dialog) => dialog.close())")

    def sit(self):
        self.seated = int(self.page.get_attribute("[data-do=sit]", "data-seat"))
        press(self.page, "show my cards")

    def move(self):
        self.tap_a_move()

    def take(self):
        if self.page.is_disabled("#tool-try"):
            return
        press(self.page, "Hint")
        self.page.wait_for_selector("#take-turn")
        self.page.evaluate(f"localStorage.setItem('hints-{self.name}', 'false')")
        self.page.wait_for_selector("#hint[aria-busy=false]")
        if "futures" not in self.page.get_attribute("#take-turn", "data-move"):
            take_the_hint(self.page)
            self.done["taken"] += 1

    def twice(self):
        if button := self.pick("[data-do=choose]:visible"):
            button.scroll_into_view_if_needed()
            double_tap(self.page, button)
            self.close_dialogs()

    def undo(self):
        """Returns how many moves the person was told of, as `correct` does."""
        if self.page.is_disabled("#tool-undo"):
            return 0
        press(self.page, "Undo")
        if self.page.locator("#agree[open]").count():
            told = self.page.inner_text("#agree-to")
            assert re.search(r"seat \d's move|the correction", told)
            self.page.evaluate("document.querySelector('#prompt').className = 'old'")
            click(self.page.get_by_role("button", name="Take it back"))
            await_screen(self.page, "#prompt:not(.old)")
        else:
            told = self.page.inner_text("#toast")
            assert told.startswith("Taken back")
        return AS_IT_ONCE_WAS if "correction" in told else 1

    def redo(self):
        if self.page.is_disabled("#tool-redo"):
            return 0
        press(self.page, "Redo")
        return AS_IT_ONCE_WAS  # it may make a correction again, which was told when it was first made

    def correct(self):
        page, told = self.page, 0
        own = f".history button:has(strong:text-matches('You|Seat {self.seated}'))"
        click(self.pick(own) or self.pick(".history button") or page.locator("#prompt"))
        settle(page)
        if button := self.pick("[data-mode=replace], [data-mode=insert], [data-mode=delete]"):
            is_deletion = button.get_attribute("data-mode") == "delete"
            click(button)
            settle(page)
            if not is_deletion:
                self.tap_a_move()
            if page.locator("#preview").count():
                if not is_deletion:
                    press(page, "Save the correction")
                told = len(re.findall(r"(?:Turn \d+|The deal):", page.inner_text("#preview")))
                press(page, "Save it")
                self.done["saved"] += 1
        self.leave_aside()
        return told

    def leave_aside(self):
        if self.page.locator("[data-do=now]").count():
            click(self.page.locator("[data-do=now]"))

    def review(self):
        press(self.page, "More")
        follow_link(self.page, "Review the game")
        self.page.wait_for_selector("#view .review, #view.panel")
        self.page.goto(f"{self.served.url}#/games/{self.name}")

    def back(self):
        """As far as the game's screen, or a cover."""
        if not self.page.evaluate("navigation.canGoBack"):
            return
        self.page.evaluate("document.querySelector('#page > :last-child').className = 'old'")
        address = self.page.url
        self.page.go_back()
        if self.page.url != address:
            await_screen(self.page, "main:not(.old)")
        self.page.wait_for_selector("#view .review, #view.panel, #screen[aria-busy=false]")
        self.page.goto(f"{self.served.url}#/games/{self.name}")

    def reload(self):
        self.page.reload()

    def restart(self):
        self.served.stop()
        self.served.start()


@pytest.mark.parametrize(
    ("seed", "setup"),
    [
        (1, {"game": "farmageddon", "players": 2, "humans": 2, "deal": 7}),
        (2, {"players": 3, "humans": 2, "level": "easy", "deal": 1}),
        (3, {"game": "farmageddon", "players": 2, "follow": True}),
    ],
    ids=["shared", "with an engine", "followed"],
)
def test_a_random_walk_shows_no_unseen_card_and_loses_no_move(served, visit, seed, setup):
    name = served.new_game(**setup).name
    page = visit(f"games/{name}")
    page.add_init_script(WATCH)
    page.evaluate(f"localStorage.setItem('hints-{name}', 'false')")
    page.reload()
    settle(page)
    walk = Walk(served, page, name, seed)
    walk.seated = 1 if "follow" in setup else None
    walk.run()
    assert walk.done["saved"] and walk.done["taken"] and len(walk.moves()) > 10, walk.done
