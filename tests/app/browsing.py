"""Using the page as a person does, on either host."""

import shutil

from tests.app.asking import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# The headless shell takes a third of the processor time of the whole browser.
CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))), None
)
DEVICES = {
    "phone": {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True},
    "small": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
    "sideways": {"viewport": {"width": 667, "height": 375}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
FEW_PUMPKINS = {"1": 8, "2": 4, "3": 3, "4": 2, "5": 2, "6": 1, "7": 1, "8": 1}  # copies, for a short game

A_WHILE_LATER = (
    "() => { const now = performance.now.bind(performance); performance.now = () => now() + 1e4; }"
)

# Whole games take hundreds of taps, and Playwright's own cost too much for that. These are made inside the
# page, on whatever is lit or shown. They end each turn as soon as they can, and decline every offer.
PLAY_ON = """async () => {
  const shown = (query) => [...document.querySelectorAll(query)].filter((one) => one.checkVisibility());
  const screen = document.querySelector("#screen");
  const change = () => new Promise((resolve) => {
    const observer = new MutationObserver(() => resolve(observer.disconnect()));
    observer.observe(document.body, { subtree: true, attributes: true, childList: true });
  });
  let taps = 0;
  while (!document.querySelector("#worth")) {
    if (document.querySelector("#toast").textContent.includes("failed")) throw new Error("it failed");
    const started = shown(".chosen").length > 0;
    const closing = shown("[data-move=decline], [data-move=end], [data-move=keep], [data-move=no-scarecrow]");
    const buttons = shown("[data-do=choose], [data-do=sit]");
    const [next] = started ? shown("[data-do=choose].primary").concat(shown(".lit")) : [
      ...shown(".lit[data-place^=space]"), ...closing, ...shown(".lit"), ...buttons];
    if (next && screen.ariaBusy === "false") {
      next.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      if (++taps > 3000) throw new Error("the game does not end");
    } else await change();
  }
  return taps;
}"""


def launch(playwright, program=CHROMIUM):
    """Emulating a graphics card would take more processor time than all the pages do."""
    return playwright.chromium.launch(
        executable_path=program, args=["--disable-gpu", "--disable-software-rasterizer"]
    )


def settle(page):
    page.wait_for_selector("#page[aria-busy=false] #screen[aria-busy=false]", state="attached")


def await_screen(page, selector):
    """Until the screen that has it is alive."""
    page.wait_for_selector(f"#page[aria-busy=false] {selector}", state="attached")


def click(target):
    """As a person who has read the screen does. A real click that came as fast as a test's, on the spot
    of the last one, would be dropped as a double tap."""
    target.first.wait_for()
    target.first.dispatch_event("click")


def double_tap(page, target):
    """The second tap comes on the same spot once the first has changed the screen, by the page's clock."""
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate("window.tappedAt = (window.tappedAt ?? 1e9) + 1e4; performance.now = () => window.tappedAt")
    page.mouse.click(*spot)
    page.wait_for_function("() => document.querySelector('#screen')?.ariaBusy === 'false'")
    page.evaluate("window.tappedAt += 200")
    page.mouse.click(*spot)
    page.evaluate("window.tappedAt += 1e4")
    settle(page)


def place(page, key):
    return page.locator(f'[data-place="{key}"]').first


def is_in_sight(target):
    """Whether its middle is on the screen, with nothing over it."""
    return target.evaluate("""(element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def tap(page, *keys):
    for key in keys:
        settle(page)
        click(place(page, key))
    settle(page)


def press(page, name):
    click(page.get_by_role("button", name=name))
    settle(page)


def follow_link(page, name):
    click(page.get_by_role("link", name=name))


def take_the_hint(page):
    """Whatever turn is on the button, even if the search has only just put it there."""
    page.wait_for_selector("#take-turn")
    page.evaluate(f"() => {{ ({A_WHILE_LATER})(); document.querySelector('#take-turn').click(); }}")


def tap_a_whole_turn(page):
    """Of one that is being tried, by the first of whatever is offered."""
    while (offered := page.locator("[data-do=choose]:visible")).count() or (
        offered := page.locator(".lit")
    ).count():
        click(offered)
        settle(page)


def play_to_the_end(page):
    settle(page)
    return page.evaluate(PLAY_ON)


def serious_findings(page):
    """By axe-core, with any sideways scrolling. Playwright runs it outside the page's security policy."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((found) => found.violations)")
    findings = [
        f"{one['id']}: {one['nodes'][0]['html'][:200]}"
        for one in violations
        if one["impact"] in ("serious", "critical")
    ]
    too_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return findings + ["the page scrolls sideways"] * too_wide


def tap_in_twelve_plots(page):
    """From the first screen, all of a table in mid-game. Returns the number of taps."""
    steps = [
        *_keys("2 2"),
        '[data-place="cell:c5"]',
        *_keys("1 3 4 aggressive 2"),
        '[data-place="cell:c6"]',
        *_keys("2 3 hungry 2 1"),
        '[data-place="cell:d7"]',
        *_keys("1 1"),
        "[data-slot=hand]",
        *_keys("3 5 6"),
        *("[data-digit='5']", "[data-digit='2']"),
        "[name=compost_left][value='1']",
        "[data-slot=discard]",
        *_keys("7"),
    ]
    await_screen(page, ".door")
    click(page.locator("a.door"))
    await_screen(page, "#entry")
    for step in steps:
        click(page.locator(step))
    return 1 + len(steps)


def _keys(names):
    return [f"[data-card='{name}'], [data-mark='{name}']" for name in names.split()]
