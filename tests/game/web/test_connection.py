"""Following a game over a network, and a server, that fail."""

import re
from datetime import datetime, timedelta
from email.utils import format_datetime

import pytest
from playwright.sync_api import expect

from tests.game.web.player import Player, cat_game
from tests.support import processes
from tests.support.playing import PASS, Match, across
from tests.support.relay import Relay

pytestmark = pytest.mark.clients


def test_two_browsers_finish_a_game_by_invite_though_one_goes_offline(visit, api):
    anya = visit()
    anya.page.get_by_label("Balda").check()
    anya.page.get_by_label("A friend").check()
    anya.page.get_by_label("Your name").fill("Аня")
    anya.page.get_by_text("Options").click()
    anya.page.get_by_label("Start word").fill("кот")
    anya.page.get_by_label("First move").select_option("Mine")
    anya.button("Play").click()
    borya = visit(anya.page.get_by_label("Invite link").input_value(), phone=True)
    borya.page.get_by_label("Your name").fill("Боря")
    borya.button("Join the game").tap()
    anya.play_hint()
    borya.play_hint()

    # He misses her move, and gets it on his return.
    borya.page.context.set_offline(True)
    expect(borya.connection).to_have_text("No connection. Trying again…")
    anya.play_hint()
    expect(borya.tiles).to_have_count(5)
    borya.page.context.set_offline(False)
    expect(borya.tiles).to_have_count(6)

    # His own move waits for the network.
    borya.lay_out_hint()
    borya.page.context.set_offline(True)
    borya.send.tap()
    expect(borya.connection).to_have_text("No connection. Trying again…")
    expect(anya.tiles).to_have_count(6)
    borya.page.context.set_offline(False)
    anya.play_hint()
    borya.play_hint()

    game = api.get(f"/v1/games/{anya.game_id}").json()
    assert game["result"]["reason"] == "board_full"
    for player in (anya, borya):
        expect(player.page.get_by_text("The board is full.")).to_be_visible()
        expect(player.tiles).to_have_text(list("".join(game["board"])))
        expect(player.scores).to_have_text([str(each["score"]) for each in game["players"]])
        expect(player.log.locator(".word")).to_have_count(6)
        expect(player.connection).to_be_empty()
    borya.forgive("ERR_INTERNET_DISCONNECTED")


def test_a_move_whose_answer_is_lost_is_made_once(sit, api, game_api):
    match = cat_game(api)
    with Relay(game_api.port) as relay:
        anya = sit(match, 0, origin=f"http://127.0.0.1:{relay.port}")
        anya.type("кот")
        # Twice, because Chromium itself repeats a request that fails on a connection used before.
        for _ in range(2):
            relay.lose_reply_to(b"/moves")
        with anya.page.expect_response("**/moves") as repeated:
            anya.press("Enter")
        assert (relay.lost, repeated.value.status) == (2, 200)
        expect(anya.send).to_have_text("Play")
        expect(anya.log).to_have_text(["Анякот+5"])
        expect(anya.dialog).to_have_count(0)
    anya.forgive("net::ERR_")


def test_the_page_outlives_a_restart_of_its_server(sit, api, redis_server, lexicon_api):
    match = cat_game(api)
    with processes.game_api(redis_server.url, lexicon_api.url) as replica:
        borya = sit(match, 1, origin=replica.url)
        replica.kill()
        expect(borya.connection).to_have_text("No connection. Trying again…")
        match.move(0, across("кот"))
        replica.start()
        expect(borya.tiles).to_have_text(list("кот"))
        expect(borya.connection).to_be_empty()
        borya.page.close()
    borya.forgive("net::ERR_")


def test_any_number_of_tabs_follow_their_games(visit, api):
    matches = [cat_game(api) for _ in range(8)]
    tabs = [visit(f"/#game={matches[0].id}")]
    for match in matches[1:]:
        expect(tabs[-1].headline).to_be_visible()
        tabs.append(Player(tabs[0].page.context.new_page(), has_touch=False))
        tabs[-1].page.goto(f"/#game={match.id}")
    expect(tabs[-1].headline).to_be_visible()

    # Only the last three hold a connection each.
    for tab in tabs[:5]:
        with tab.page.expect_request(lambda request: "wait=0" in request.url):
            pass
    for match in matches:
        match.move(0, across("кот"))
    for tab in tabs:
        expect(tab.tiles).to_have_text(list("кот"))


def test_a_silent_line_is_noticed_within_the_turn(sit, api):
    match = cat_game(api, turn_seconds=30)
    borya = sit(match, 1)
    polls = borya.hold("**/events?*wait=*")
    borya.wait_until(lambda: polls)
    match.move(0, across("кот"))
    expect(borya.headline).to_have_text("Your turn")
    assert match.game()["turn"] == 1


def test_the_game_is_read_again_when_its_clock_runs_out(sit, api):
    match = Match(api, turn_seconds=600)
    anya = sit(match, 0)
    # Just before the deadline by the server's clock, which the page takes from this header.
    deadline = datetime.fromisoformat(match.game()["deadline"])
    late = format_datetime(deadline - timedelta(seconds=5), usegmt=True)

    def with_late_clock(route):
        answer = route.fetch()
        route.fulfill(response=answer, headers=answer.headers | {"date": late})

    anya.page.route("**/v1/**", with_late_clock)
    polls = anya.hold("**/events?*wait=*")
    anya.page.reload()
    anya.wait_until(lambda: len(polls) > 1)
    assert all(int(re.search(r"wait=(\d+)", poll.request.url)[1]) <= 6 for poll in polls)
    anya.page.unroute_all(behavior="ignoreErrors")


def test_a_read_and_a_preview_that_keep_failing_are_tried_again(sit, api):
    match = cat_game(api)
    borya = sit(match, 1)
    reads, previews = borya.fail(f"**/{match.id}", times=5), borya.fail("**/previews", times=5)
    match.move(0, across("кот"))
    expect(borya.tiles).to_have_text(list("кот"))

    borya.cell(7, 6).click()
    borya.type("с")
    borya.wait_until(lambda: len(previews) == 5)
    expect(borya.send).to_be_enabled()
    expect(borya.send).to_have_text("Play+7")
    assert len(reads) == 5


@pytest.mark.parametrize("moves_since", [0, 1], ids=["behind", "same_version"])
def test_the_page_follows_a_server_that_has_gone_back(sit, api, redis_server, moves_since):
    match = cat_game(api)
    redis = redis_server.client
    replica = {key: redis.dump(key) for key in redis.scan_iter(f"*{match.id}*")}
    match.move(0, across("кот"))
    anya = sit(match, 0)
    expect(anya.log).to_have_text(["Анякот+5"])

    for key, value in replica.items():
        redis.restore(key, 0, value, replace=True)
    if moves_since:
        match.move(0, across("сок"))
    anya.page.evaluate("dispatchEvent(new Event('online'))")
    expect(anya.log).to_have_text(["Анясок+5"] * moves_since)
    if moves_since:
        match.move(1, PASS)
    anya.play_hint()
    expect(anya.log).to_have_count(1 + 2 * moves_since)


def test_polls_that_fail_at_once_are_spaced_out(sit, api):
    anya = sit(cat_game(api), 0)
    anya.page.clock.install()
    polls = anya.fail("**/events?*wait=*", status=429)
    anya.page.evaluate("dispatchEvent(new Event('online'))")
    anya.wait_until(lambda: polls)
    anya.page.clock.pause_at(anya.page.evaluate("Date.now()") / 1000 + 60)
    # With its timers stopped, a page that pauses between polls can make no more than the one under way.
    before = len(polls)
    anya.page.wait_for_timeout(1000)
    assert len(polls) <= before + 1
