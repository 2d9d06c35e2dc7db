"""The guest's profile, seeks, ratings, rematches and the leaderboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import BALDA, RESIGN
from tests.support.processes import wait_for
from tests.support.users import Backend, User

pytestmark = pytest.mark.clients


def seek(player, kind, clock, bot=False):
    player.page.get_by_label(kind).check()
    player.page.get_by_label("Anyone online").check()
    player.page.get_by_role("combobox", name="Time for a turn").select_option(clock)
    player.page.get_by_label("A bot, if nobody").set_checked(bot)
    player.button("Find an opponent").click()


def seek_of(player, user):
    expect(player.notice).to_contain_text("Looking for an opponent")
    url = f"/v1/seeks/{player.page.url.partition('#seek=')[2]}"
    return lambda: user.get(url).json()


def test_two_strangers_meet_see_their_ratings_change_and_play_a_rematch(visit, api, worker):
    anya, borya = visit(), visit(phone=True)
    seek(anya, "Balda", "5 minutes")
    expect(anya.notice).to_contain_text("Balda · 5 minutes a turn · rated")
    anya.page.reload()
    seek(borya, "Balda", "5 minutes")
    assert anya.game_id == borya.game_id
    for player in (anya, borya):
        expect(player.page.locator(".players small")).to_have_text(["1500", "1500"])

    first = anya.game_id
    borya.from_menu("Resign")
    borya.answer("Resign")
    expect(anya.page.locator(".summary")).to_contain_text("Your rating: 1658 +158")
    expect(borya.page.locator(".summary")).to_contain_text("Your rating: 1342 −158")

    anya.button("Rematch").click()
    expect(anya.headline).to_have_text("Waiting for players")
    borya.click(borya.button("Accept the rematch"))
    for player in (anya, borya):
        expect(player.send).to_be_visible()
    assert first != anya.game_id == borya.game_id


def test_a_bot_sits_down_when_nobody_comes(sign_in, api):
    anya = sign_in(User(api))

    def sooner(route):
        assert route.request.post_data_json["bot_after_seconds"] == 20
        route.continue_(post_data=route.request.post_data_json | {"bot_after_seconds": 1})

    anya.page.route("**/v1/seeks", sooner)
    seek(anya, "Erudit", "5 minutes", bot=True)
    expect(anya.page.locator(".players")).to_contain_text("bot")
    expect(anya.page.locator(".terms")).not_to_contain_text("rated")


def test_leaving_cancels_a_search_for_a_quick_game_but_not_for_a_slow_one(sign_in, api):
    user = User(api)
    anya = sign_in(user)
    seek(anya, "Erudit", "1 minute")
    quick = seek_of(anya, user)
    anya.link("Slovesa").click()
    anya.wait_until(lambda: quick()["status"] == "cancelled")

    seek(anya, "Erudit", "1 day")
    slow = seek_of(anya, user)
    anya.link("Slovesa").click()
    anya.page.get_by_role("link", name="Looking for an opponent").click()
    assert slow()["status"] == "waiting"
    anya.click(anya.button("Stop looking"))
    expect(anya.button("Find an opponent")).to_be_visible()
    assert slow()["status"] == "cancelled"


def test_a_rematch_that_was_declined_says_so(sign_in, api):
    anya, borya = User(api), User(api, "Боря")
    match = Backend(api).seat(anya, borya)
    match.move(0, RESIGN)
    rematch = anya.post(f"{match.url}/rematch").json()["game"]["id"]
    borya.post(f"/v1/games/{rematch}/moves", RESIGN)
    page = sign_in(anya, f"/#game={match.id}")
    page.button("Rematch").click()
    expect(page.dialog).to_contain_text("There will be no rematch")
    page.forgive("status of 409")


def test_the_leaderboard_and_the_profile_show_ratings_and_a_leader_can_be_invited(sign_in, api):
    anya, vera = User(api), User(api, "Вера Лидер")
    for _ in range(5):
        Backend(api).seat(anya, vera, rated=True, turn_seconds=60).move(0, RESIGN)
    (rating,) = wait_for(
        lambda: [each for each in anya.profile()["ratings"] if each["games"] == 5], "ratings"
    )

    page = sign_in(anya)
    page.link("Profile").click()
    balda = page.page.locator(".records section").last.locator("dd")
    expect(balda).to_have_text([f"{rating['rating']} −{-rating['last_change']}", "5", "0", "0", "—"])
    page.link("Leaderboard").click()
    page.link("Balda").click()
    expect(page.page.locator("tr[aria-current=true]")).to_have_text(
        re.compile(rf"^\d+Аня5{rating['rating']}$")
    )
    page.click(page.link("Вера Лидер"))
    page.click(page.button("Play"))
    expect(page.headline).to_have_text("Waiting for players")
    assert vera.game_ids(status="invited") == [page.game_id]


def test_a_link_moves_the_guest_to_another_device_until_it_is_revoked(sign_in, visit, api):
    user = User(api)
    user.start({"name": "Боря"}, **BALDA)
    anya = sign_in(user, "/#me")
    anya.button("Link for another device").click()
    link = anya.dialog.get_by_role("textbox").input_value()

    phone = sign_in(User(api, "Гоша"), link, phone=True)
    expect(phone.notice).to_contain_text("Play here as Аня?This browser now plays as Гоша.")
    assert phone.stored("user")["name"] == "Гоша"
    phone.button("Continue").tap()
    expect(phone.cards).to_contain_text(["Your turn"])
    assert "slovesa.user" not in phone.page.url

    anya.press("Escape")
    anya.click(anya.button("Sign out other devices"))
    anya.answer("Sign out")
    expect(anya.dialog).to_contain_text("Only this browser is signed in now")
    phone.page.reload()
    phone.wait_until(lambda: phone.stored("user") is None)
    expect(phone.button("Play")).to_be_visible()
    phone.page.goto(link)
    expect(phone.notice).to_contain_text("This link no longer works.")
    phone.forgive("status of 401")


def test_a_user_renames_and_erases_themself(sign_in, api):
    user = User(api)
    match = user.start({"name": "Боря"}, **BALDA)
    anya = sign_in(user, "/#me")
    anya.page.get_by_label("Your name").fill("Анна")
    anya.press("Enter")
    expect(anya.text("Saved.")).to_be_visible()
    assert user.profile()["name"] == "Анна"

    anya.button("Erase my profile").click()
    anya.answer("Erase")
    expect(anya.page.get_by_label("Your name")).to_be_empty()
    expect(anya.link("Profile")).to_have_count(0)
    assert anya.stored("user") is None
    wait_for(lambda: match.game()["players"][0]["name"] == "—", "the erasure")
