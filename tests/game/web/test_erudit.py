"""Every way to make a move of Erudit."""

import pytest
from playwright.sync_api import expect

from tests.game.web.player import cat_game
from tests.support.playing import PASS, across

pytestmark = pytest.mark.clients


@pytest.fixture
def match(api):
    return cat_game(api)


def test_tiles_are_tapped_in_either_order_and_the_score_shows_before_sending(sit, match):
    anya = sit(match, 0, phone=True)
    anya.in_rack("к").tap()
    anya.cell(7, 7).tap()
    anya.cell(7, 8).tap()
    for letter in "отс":
        anya.in_rack(letter).tap()
    expect(anya.drafted).to_have_text(list("котс"))
    anya.cell(7, 10).tap()

    expect(anya.send).to_have_text("Play+5")
    expect(anya.verdict).to_have_text("кот5")
    assert match.game()["used_words"] == []
    anya.send.tap()
    expect(anya.scores).to_have_text(["5", "0"])
    assert match.game()["board"][7] == ".......кот....."


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_tiles_are_dragged_to_the_board_along_it_and_back(sit, match, phone):
    anya = sit(match, 0, phone=phone)
    for count, (letter, row) in enumerate([("к", 7), ("о", 8), ("т", 11), ("с", 12)], 1):
        anya.drag(anya.in_rack(letter), anya.cell(row, 7))
        expect(anya.drafted).to_have_count(count)
    anya.drag(anya.cell(11, 7), anya.cell(9, 7))
    expect(anya.cell(9, 7)).to_contain_text("т")
    anya.drag(anya.cell(12, 7), anya.in_rack("ы"))

    expect(anya.verdict).to_have_text("кот5")
    expect(anya.rack).to_have_text(list("кыс★"))


def test_a_play_needs_only_the_keyboard(sit, match):
    anya = sit(match, 0)
    anya.press("Tab")
    expect(anya.cell(7, 7)).to_be_focused()
    anya.type("ок")
    expect(anya.drafted).to_have_text(list("ок"))
    anya.press("Escape")
    expect(anya.drafted).to_have_count(0)

    anya.press("ArrowLeft", "ArrowLeft", "ArrowUp", "Space")
    anya.type("кос")
    # On a Latin layout, N is the key of Т.
    anya.press("Backspace", "Shift+KeyN", "Enter")
    expect(anya.headline).to_have_text("Боря to move")
    game = match.game()
    assert [row[7] for row in game["board"][6:9]] == list("кот")
    assert game["stars"] == [{"row": 8, "col": 7}]


def test_a_star_is_asked_its_letter_and_the_opponent_buys_it_back(sit, match):
    anya, borya = sit(match, 0), sit(match, 1)
    anya.cell(7, 7).click()
    anya.in_rack("к").click()
    anya.in_rack("★").click()
    anya.dialog.get_by_role("button", name="о").click()
    anya.in_rack("т").click()
    anya.send.click()
    expect(borya.cell(7, 8)).to_have_accessible_name("I8, О, star, 1 point, last play")

    borya.cell(7, 8).click()
    expect(borya.verdict).to_have_text("Now play the star that you bought back.")
    expect(borya.rack).to_have_text(list("★остты★"))
    borya.in_rack("★").click()
    borya.cell(7, 6).click()
    borya.type("с")
    expect(borya.verdict).to_have_text("скот7")
    borya.send.click()
    expect(anya.tiles).to_have_text(list("скот"))
    assert match.game()["stars"] == [{"row": 7, "col": 6}]


def test_chosen_tiles_are_exchanged(sit, match):
    anya = sit(match, 0)
    anya.button("Exchange").click()
    confirm = anya.dialog.get_by_role("button", name="Exchange")
    expect(confirm).to_be_disabled()
    for name in ("Ы", "star"):
        anya.dialog.get_by_role("button", name=name).click()
    confirm.click()

    expect(anya.log).to_have_text(["Аняexchanged 2 tiles"])
    expect(anya.rack).to_have_text(list(match.game(0)["you"]["rack"].replace("*", "★")))
    match.move(1, {"type": "resign"})
    assert sorted(match.get("/record").json()["moves"][0]["move"]["letters"]) == ["*", "ы"]


def test_an_exchange_chosen_too_late_does_not_take_the_next_players_turn(sit, match):
    both = sit(match, 0, 1)
    both.button("Аня: show my tiles").click()
    both.button("Exchange").click()
    both.dialog.get_by_role("button", name="Ы").click()
    match.move(0, PASS)
    expect(both.headline).to_have_text("Боря to move")
    both.dialog.get_by_role("button", name="Exchange").click()

    both.button("Боря: show my tiles").click()
    expect(both.rack).to_have_text(list("оостты★"))
    assert match.events()[-1]["type"] == "pass"


def test_a_refusal_names_the_lemma_and_its_definition_opens(sit, match, api):
    anya = sit(match, 0, locale="ru")
    anya.type("коты")
    expect(anya.verdict).to_contain_text("«коты» — форма слова «кот»")
    expect(anya.page.locator(".fault")).to_have_count(4)
    expect(anya.send).to_be_disabled()

    anya.verdict.get_by_role("button", name="кот").click()
    meanings = api.get("/v1/dictionaries/standard/words/кот").json()["definitions"]
    assert meanings
    expect(anya.dialog.locator("ol li")).to_have_text(meanings)


def test_a_hint_is_laid_out_and_enter_sends_it(sit, match):
    best = match.get("/hints", 0).json()["hints"][0]
    anya = sit(match, 0)
    anya.lay_out_hint()
    expect(anya.drafted).to_have_count(len(best["move"]["tiles"]))
    anya.press("Enter")
    expect(anya.scores).to_have_text([str(best["score"]), "0"])


def test_tiles_laid_out_of_turn_stay_unless_their_cell_is_taken(sit, match):
    borya = sit(match, 1)
    borya.cell(7, 6).click()
    borya.type("со")
    expect(borya.drafted).to_have_text(list("со"))
    expect(borya.send).to_be_disabled()

    match.move(0, across("кот"))
    expect(borya.drafted).to_have_text(["с"])
    expect(borya.send).to_have_text("Play+7")
    expect(borya.send).to_be_enabled()
