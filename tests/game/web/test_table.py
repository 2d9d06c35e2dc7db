"""What surrounds the moves: starting, the clock, a shared screen, a reload and the review."""

import pytest
from playwright.sync_api import expect

from tests.game.web.player import cat_game
from tests.support.playing import BALDA, RESIGN, Match, across

pytestmark = pytest.mark.clients


def test_one_press_starts_a_game_against_a_bot(visit, worker):
    anya = visit()
    anya.button("Play").click()
    expect(anya.headline).to_have_text("Your turn")
    expect(anya.rack).to_have_count(7)
    anya.button("Pass").click()
    anya.dialog.get_by_role("button", name="Pass").click()
    expect(anya.log.nth(1)).to_have_text("Playerpass")
    expect(anya.log.first).to_contain_text("Easy bot")


def test_the_forms_options_reach_the_game(visit, api):
    page = visit().page
    page.get_by_label("One screen").check()
    page.get_by_label("Player 2").fill("Боря")
    page.get_by_text("Options").click()
    page.get_by_label("Play to").select_option("300 points")
    page.get_by_label("Time for a turn").select_option("10 minutes")
    page.get_by_label("Tiles in one line only").check()
    page.get_by_label("Allow hints").uncheck()
    page.get_by_role("button", name="Play").click()

    expect(page.get_by_role("button", name="Pass")).to_be_visible()
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    game = api.get(f"/v1/games/{page.url.partition('#game=')[2]}").json()
    assert [player["name"] for player in game["players"]] == ["Player 1", "Боря"]
    assert (game["erudit"]["target_score"], game["erudit"]["one_line"]) == (300, True)
    assert (game["turn_seconds"], game["hints"]) == (600, False)


def test_a_refused_form_and_a_lost_game_say_why(visit):
    anya = visit()
    anya.page.get_by_label("Balda").check()
    anya.page.get_by_text("Options").click()
    anya.page.get_by_label("Start word").fill("кошки")
    anya.button("Play").click()
    expect(anya.page.get_by_role("alert")).to_contain_text("кошки")

    anya.page.goto("/#game=gone")
    expect(anya.page.locator(".notice h1")).to_contain_text("game")
    anya.page.get_by_role("link", name="New game").click()
    expect(anya.button("Play")).to_be_visible()
    anya.forgive("status of (422|404)")


def test_the_clock_counts_down_by_the_servers_time_and_the_turn_is_lost(sit, api, worker):
    anya = sit(Match(api, turn_seconds=600), 0)
    timer = anya.page.get_by_role("timer")
    anya.page.clock.set_system_time("2001-01-01")
    anya.page.reload()
    expect(timer).to_contain_text("9:")
    expect(timer).not_to_have_text(timer.inner_text())

    hurried = sit(Match(api, turn_seconds=5), 0)
    expect(hurried.log.last).to_have_text("Аняout of time")


def test_a_shared_screen_hides_each_rack_until_its_owner_asks(sit, api):
    both = sit(cat_game(api), 0, 1)
    expect(both.rack).to_have_count(0)
    both.button("Аня: show my tiles").click()
    expect(both.rack).to_have_text(list("ккосты★"))
    both.type("кот")
    both.press("Enter")

    expect(both.headline).to_have_text("Боря to move")
    expect(both.rack).to_have_count(0)
    both.button("Боря: show my tiles").click()
    expect(both.rack).to_have_text(list("оостты★"))


def test_a_reload_keeps_the_seat_and_the_home_screen_leads_back(sit, api):
    match = cat_game(api)
    borya = sit(match, 1)
    borya.page.reload()
    expect(borya.rack).to_have_text(list("оостты★"))
    match.move(0, across("кот"))
    expect(borya.headline).to_have_text("Your turn")

    borya.page.get_by_role("link", name="Slovesa").click()
    borya.page.get_by_role("link", name="Аня 5 · Боря 0 Your turn").click()
    expect(borya.tiles).to_have_text(list("кот"))
    expect(borya.log).to_have_text(["Анякот+5"])


def test_the_review_shows_a_better_play_on_the_board_as_it_was(sit, api):
    match = cat_game(api)
    match.move(0, across("кот"))
    match.take_turn()
    anya = sit(match, 0)
    anya.button("Resign").click()
    anya.dialog.get_by_role("button", name="Resign").click()
    expect(anya.headline).to_have_text("Боря wins")
    final = anya.tiles.all_text_contents()

    anya.button("Review").click()
    best = match.get("/review").json()["turns"][0]["best"]
    lines = anya.page.locator(".review .line")
    expect(lines).to_contain_text([f"+5 котbest: +{best['score']}", "the best play"])
    lines.first.click()
    tiles = sorted(best["move"]["tiles"], key=lambda tile: (tile["row"], tile["col"]))
    expect(anya.tiles).to_have_text([tile["letter"] for tile in tiles])
    lines.first.click()
    expect(anya.tiles).to_have_text(final)


def test_a_watcher_sees_the_moves_and_no_rack(visit, api):
    match = cat_game(api)
    watcher = visit(f"/#game={match.id}")
    expect(watcher.page.get_by_text("You are watching.")).to_be_visible()
    match.move(0, across("кот"))
    expect(watcher.tiles).to_have_text(list("кот"))
    expect(watcher.rack).to_have_count(0)
    match.move(1, RESIGN)
    expect(watcher.headline).to_have_text("Аня wins")


@pytest.mark.parametrize("rules", [{}, BALDA], ids=["erudit", "balda"])
def test_a_phone_shows_the_board_and_the_button_together(sit, api, rules):
    anya = sit(Match(api, **rules), 0, phone=True, locale="ru")
    for part in (anya.page.locator(".board"), anya.page.locator(".tray"), anya.send):
        expect(part).to_be_in_viewport(ratio=0.95)
    assert anya.page.evaluate("document.documentElement.scrollWidth") == 390
