"""What the operator has closed is hidden, or explained."""

import pytest
from playwright.sync_api import expect

from tests.support import processes
from tests.support.playing import BALDA, Match

pytestmark = pytest.mark.clients


@pytest.fixture
def closed(redis_server, lexicon_api):
    return lambda areas: processes.game_api(redis_server.url, lexicon_api.url, "--closed", areas)


def test_without_signup_games_are_played_by_seats(visit, closed, worker):
    with closed("signup") as server:
        anya = visit(origin=server.url)
        expect(anya.page.locator(".segments label")).to_have_text(["A bot", "A friend", "One screen"])
        anya.page.get_by_label("Balda").check()
        anya.button("Play").click()
        anya.play_hint()
        anya.link("Slovesa").click()
        expect(anya.cards).to_have_count(1)
        expect(anya.link("Profile")).to_have_count(0)
        anya.page.close()


def test_without_signup_and_create_the_page_says_that_no_game_can_begin(visit, closed, api):
    match = Match(api, players=[{"name": "Аня"}, {}])
    with closed("signup,create") as server:
        anya = visit(origin=server.url)
        expect(anya.page.locator(".new-game")).to_contain_text("Games cannot be started or joined")
        anya.page.goto(f"/#game={match.id}&invite={match.invite}")
        expect(anya.notice).to_contain_text("Games cannot be started or joined")
        anya.page.close()


def test_without_watching_a_guest_still_joins_and_plays(visit, closed, api):
    match = Match(api, players=[{"name": "Аня"}, {}], **BALDA)
    with closed("watch,create") as server:
        borya = visit(f"/#game={match.id}", origin=server.url)
        expect(borya.notice).to_contain_text("only a game’s players can see it")
        borya.page.goto(f"/#game={match.id}&invite={match.invite}")
        borya.button("Join the game").click()
        expect(borya.headline).to_have_text("Аня to move")
        match.take_turn()
        borya.play_hint()
        borya.click(borya.button("Menu"))
        expect(borya.dialog.locator(".menu button")).to_have_text(["Resign"])
        borya.page.close()
    borya.forgive("status of 403")


def test_a_server_closed_to_all_says_so(visit, closed):
    with closed("all") as server:
        anya = visit(origin=server.url)
        expect(anya.notice).to_contain_text("This server is closed to the public.")
        expect(anya.button("Look up a word")).to_have_count(0)
    anya.forgive("status of 403")
