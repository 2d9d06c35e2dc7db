"""Playing by invite over a network that fails."""

import pytest
from playwright.sync_api import expect

from tests.game.web.player import cat_game
from tests.support import processes
from tests.support.playing import across
from tests.support.relay import Relay

pytestmark = pytest.mark.clients


def test_two_browsers_finish_a_game_by_invite_though_one_goes_offline(visit, api):
    anya = visit()
    anya.page.get_by_label("Balda").check()
    anya.page.get_by_label("A friend by link").check()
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

    game = api.get(f"/v1/games/{anya.page.url.partition('#game=')[2]}").json()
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
