"""Several players at one screen: nobody sees another's tiles, or acts for them."""

import pytest
from playwright.sync_api import expect

from tests.game.web.player import cat_game, middle
from tests.support.playing import PASS

pytestmark = pytest.mark.clients


def test_each_rack_is_hidden_until_its_owner_asks_and_can_be_hidden_again(sit, api):
    both = sit(cat_game(api), 0, 1)
    expect(both.rack).to_have_count(0)
    both.button("Аня: show my tiles").click()
    expect(both.rack).to_have_text(list("ккосты★"))
    both.type("кот")
    both.button("Hide my tiles").click()
    expect(both.page.locator(".tile")).to_have_count(0)

    both.button("Аня: show my tiles").click()
    expect(both.drafted).to_have_text(list("кот"))
    both.press("Enter")
    expect(both.headline).to_have_text("Боря to move")
    expect(both.rack).to_have_count(0)
    both.click(both.button("Боря: show my tiles"))
    expect(both.rack).to_have_text(list("оостты★"))


def test_a_second_tap_on_play_shows_nothing(sit, api):
    both = sit(cat_game(api), 0, 1, phone=True)
    both.button("Аня: show my tiles").tap()
    both.type("кот")
    spot = middle(both.send)
    both.page.touchscreen.tap(**spot)
    expect(both.headline).to_have_text("Боря to move")
    both.page.wait_for_timeout(600)  # too late to count as a double tap
    both.page.touchscreen.tap(**spot)
    both.press("Enter", "Space")
    expect(both.button("Боря: show my tiles")).to_be_visible()
    expect(both.rack).to_have_count(0)


def test_a_turns_dialogs_close_with_it(sit, api):
    match = cat_game(api)
    both = sit(match, 0, 1)
    for turn, tool in enumerate(["Exchange", "Hint", "Pass"]):
        both.click(both.page.get_by_role("button", name="show my tiles"))
        both.click(both.button(tool))
        expect(both.dialog).to_be_visible()
        match.move(turn % 2, PASS)
        expect(both.dialog).to_have_count(0)
        expect(both.rack).to_have_count(0)
    assert match.game()["version"] == 4


def test_resigning_asks_who_and_a_rematch_keeps_every_seat(sit, api):
    match = cat_game(api)
    both = sit(match, 0, 1)
    match.move(0, PASS)
    expect(both.headline).to_have_text("Боря to move")
    both.from_menu("Resign")
    both.answer("Аня")
    expect(both.headline).to_have_text("Боря wins")
    expect(both.panel).to_contain_text("Аня resigned.")

    both.click(both.button("Play again"))
    both.click(both.button("Боря: show my tiles"))
    expect(both.rack).to_have_count(7)
    assert both.game_id != match.id
    assert both.stored("seats")[both.game_id].keys() == {"0", "1"}
