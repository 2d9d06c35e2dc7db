"""Every way to make a move of Erudit."""

import re

import pytest
from playwright.sync_api import expect

from tests.game.web.player import cat_game, middle
from tests.support.playing import RESIGN, across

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
    anya.answer("о")
    anya.click(anya.in_rack("т"))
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
    anya.drag(anya.in_rack("★"), anya.in_rack("к"))
    expect(anya.rack).to_have_text(list("★ккосты"))
    anya.button("Exchange").click()
    expect(anya.dialog.locator(".tile b")).to_have_text(list("★ккосты"))
    confirm = anya.dialog.get_by_role("button", name="Exchange")
    expect(confirm).to_be_disabled()
    for name in ("Ы", "star"):
        anya.dialog.get_by_role("button", name=name).click()
    confirm.click()

    expect(anya.log).to_have_text(["Аняexchanged 2 tiles"])
    expect(anya.rack).to_have_text(list(match.game(0)["you"]["rack"].replace("*", "★")))
    match.move(1, {"type": "resign"})
    assert sorted(match.get("/record").json()["moves"][0]["move"]["letters"]) == ["*", "ы"]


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


def test_space_turns_the_word_around_its_first_letter_and_removes_nothing(sit, match):
    anya = sit(match, 0)
    anya.type("к")
    anya.press("Space")
    anya.type("от")
    expect(anya.cell(9, 7)).to_contain_text("т")
    anya.press("ArrowUp", "Space")
    expect(anya.cell(9, 7)).to_have_class(re.compile("cursor-across"))
    expect(anya.drafted).to_have_text(list("кот"))


def test_a_letter_that_the_rack_lacks_spends_no_star(sit, match):
    anya = sit(match, 0)
    anya.type("я")
    expect(anya.verdict).to_have_text("You have no Я. Hold Shift to play a star for it.")
    expect(anya.rack).to_have_text(list("ккосты★"))


def test_enter_plays_after_a_meaning_was_opened_and_keys_work_after_play(sit, match):
    anya = sit(match, 0)
    anya.type("кот")
    anya.verdict.get_by_role("button", name="кот").click()
    expect(anya.dialog.locator("h3")).to_have_text("кот")
    anya.press("Escape", "Enter")
    expect(anya.scores).to_have_text(["5", "0"])

    match.take_turn()
    anya.lay_out_hint()
    anya.send.focus()
    anya.press("Enter")
    expect(anya.log).to_have_count(3)
    expect(anya.page.locator("[role=gridcell]:focus")).to_have_count(1)


def test_hints_name_each_word_once_and_a_cell_that_the_board_shows(sit, match):
    anya = sit(match, 0)
    anya.button("Hint").click()
    lines = anya.dialog.locator(".line")
    expect(lines).to_have_count(6)
    assert len(set(lines.locator(".words").all_text_contents())) == 6

    name = lines.first.locator(".aside").text_content()
    anya.click(lines.first)
    tile = middle(anya.page.locator(f".draft[aria-label^='{name},']"))
    column = middle(anya.page.locator(".ruler.columns").get_by_text(name[0]))
    row = middle(anya.page.locator(".ruler.rows").get_by_text(name[1:], exact=True))
    assert (column["x"], row["y"]) == pytest.approx((tile["x"], tile["y"]), abs=1)


def test_a_draft_leaves_the_board_when_the_game_ends(sit, match):
    match.move(0, across("кот"))
    borya = sit(match, 1)
    borya.cell(7, 6).click()
    borya.type("с")
    expect(borya.verdict).to_have_text("скот7")
    match.move(0, RESIGN)
    expect(borya.headline).to_have_text("You won!")
    expect(borya.tiles).to_have_text(list("кот"))
