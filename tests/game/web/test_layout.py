"""All that a turn needs is on one screen, at every size."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import BALDA, Match

pytestmark = pytest.mark.clients

SIZES = [(360, 640), (375, 553), (390, 720), (667, 375), (844, 390), (768, 1024), (1280, 720), (1920, 1080)]

# The elements that are not wholly in the window, or have something else on top.
OUT_OF_REACH = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const isInside = left >= 0 && top >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5;
  return !isInside || !element.contains(onTop) || element.scrollWidth > element.clientWidth + 1;
}).map((element) => element.outerHTML.slice(0, 80))"""


def at_each_size(player, selector):
    for width, height in SIZES:
        player.page.set_viewport_size({"width": width, "height": height})
        assert player.page.locator(selector).count() > 0
        assert player.page.evaluate(OUT_OF_REACH, selector) == [], (width, height)
        assert player.page.evaluate("document.documentElement.scrollWidth") <= width
        yield width, height


@pytest.mark.parametrize(("players", "locale"), [(2, "ru"), (4, "en")])
@pytest.mark.parametrize("rules", [{}, BALDA], ids=["erudit", "balda"])
def test_a_turn_fits_on_the_screen(sit, api, rules, players, locale):
    match = Match(api, players=[{"name": "Константин " * 5}] * players, turn_seconds=600, **rules)
    anya = sit(match, 0, locale=locale)
    needed = (
        ".players .score, .clock, .status button, [role=grid], .letters button:not([hidden]), .tool, .play"
    )
    for size in at_each_size(anya, needed):
        assert anya.cell(0, 0).bounding_box()["width"] >= (40 if rules else 18), size


@pytest.mark.parametrize("locale", ["ru", "en"])
def test_a_newcomer_sees_the_whole_form(visit, locale):
    anya = visit(locale=locale)
    expect(anya.page.locator("form")).to_be_visible()
    for way in range(4):
        anya.page.locator(".segments input").nth(way).check()
        list(at_each_size(anya, ".cards label, .segments label, form > button, header > :is(button, .brand)"))
