"""Every way to make a move of Balda."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import BALDA, BALL, NONSENSE, PASS, RESIGN, Match

pytestmark = pytest.mark.clients


def last_path(match):
    return [(cell["row"], cell["col"]) for cell in match.events()[-1]["words"][0]["cells"]]


def test_a_finger_traces_a_word_and_going_back_undoes_a_step(sit, api):
    match = Match(api, **BALDA)
    anya = sit(match, 0, phone=True)
    anya.cell(1, 2).tap()
    anya.button("л").tap()
    anya.drag(*(anya.cell(*cell) for cell in [(2, 0), (2, 3), (2, 2), (1, 2)]))

    expect(anya.verdict).to_have_text("балл4")
    assert anya.page.evaluate("scrollY") == 0
    anya.send.tap()
    expect(anya.scores).to_have_text(["4", "0"])
    assert last_path(match) == [(2, 0), (2, 1), (2, 2), (1, 2)]


def test_a_tap_right_after_a_quick_trace_is_not_lost(sit, api):
    anya = sit(Match(api, **BALDA), 0, phone=True)
    anya.drag(*(anya.cell(*cell) for cell in [(2, 0), (2, 1), (2, 2), (1, 2)]))
    anya.button("л").tap()
    expect(anya.verdict).to_have_text("балл4")


def test_a_diagonal_is_traced_before_its_letter_is_chosen(sit, api):
    match = Match(api, kind="balda", balda={"start_word": "балда", "diagonals": True})
    anya = sit(match, 0)
    anya.drag(anya.cell(2, 0), anya.cell(2, 2), anya.cell(3, 3))
    expect(anya.verdict).to_have_text("бал_Choose the letter.")
    anya.button("л").click()
    anya.send.click()
    expect(anya.scores).to_have_text(["4", "0"])
    assert last_path(match) == [(2, 0), (2, 1), (2, 2), (3, 3)]


def test_a_word_is_tapped_cell_by_cell(sit, api):
    anya = sit(Match(api, **BALDA), 0, phone=True)
    for cell in [(2, 3), (2, 4), (3, 4)]:
        anya.cell(*cell).tap()
    anya.button("р").tap()
    expect(anya.verdict).to_have_text("дар3")


def test_a_typed_word_gets_its_path_from_the_server(sit, api):
    anya = sit(Match(api, **BALDA), 0)
    anya.press("ArrowUp")
    anya.type("лбалл")
    expect(anya.page.locator(".path .tile b")).to_have_text(list("лбал"))
    anya.press("Enter")
    expect(anya.scores).to_have_text(["4", "0"])


def test_a_slip_changes_nothing_and_a_lifted_finger_goes_on(sit, api):
    anya = sit(Match(api, **BALDA), 0, phone=True)
    word = anya.verdict.locator(".word")
    anya.drag(anya.cell(2, 0), anya.cell(2, 1))
    for cell in [(2, 0), (2, 1), (2, 4)]:
        anya.slip(anya.cell(*cell), 10)
    expect(word).to_have_text("ба")

    anya.drag(anya.cell(2, 1), anya.cell(2, 2))
    expect(word).to_have_text("бал")
    anya.drag(anya.cell(2, 3), anya.cell(2, 4))
    expect(word).to_have_text("балда")
    # It begins beside the word's end too, but runs into the word.
    anya.drag(anya.cell(1, 4), anya.cell(2, 4), anya.cell(2, 3))
    expect(word).to_have_text("_ад")


@pytest.mark.parametrize(("phone", "ending"), [(True, "letter."), (False, "type it on the keyboard.")])
def test_typing_is_offered_only_with_a_keyboard(sit, api, phone, ending):
    anya = sit(Match(api, **BALDA), 0, phone=phone)
    anya.cell(1, 2).click()
    anya.button("л").click()
    expect(anya.verdict).to_have_text(re.compile(f"^Trace.*{ending}$"))


def test_a_false_word_is_told_as_withdrawn_everywhere(sit, api):
    match = Match(api, kind="balda", balda={"start_word": "балда", "checking": "on_refusal"})
    anya = sit(match, 0)
    anya.cell(3, 0).click()
    anya.type("ъъбалда")
    expect(anya.verdict).to_contain_text("You may still play it")
    anya.send.click()
    expect(anya.scores).to_have_text(["6", "0"])

    match.move(1, PASS)
    expect(anya.log).to_have_text(["Боряchallenged «ъбалда»", "Аняъбалдаwithdrawn−1"])
    expect(anya.page.locator(".latest").first).to_have_text("−1 withdrawn")
    expect(anya.tiles).to_have_text(list("балда"))
    expect(anya.scores).to_have_text(["-1", "0"])

    match.move(1, RESIGN)
    anya.click(anya.button("Review"))
    expect(anya.page.locator(".review .comparison").first).to_contain_text("withdrawnbest: +")
    expect(anya.text("the best play")).to_have_count(0)


def test_a_word_that_can_still_be_challenged_cannot_be_looked_up(sit, api):
    match = Match(api, kind="balda", balda={"start_word": "балда", "checking": "on_refusal"})
    match.move(0, NONSENSE)
    borya = sit(match, 1)
    expect(borya.log).to_have_text(["Аняъбал+4"])
    expect(borya.log.get_by_role("button")).to_have_count(0)
    expect(borya.button("Look up a word")).to_have_count(0)
    borya.button("балда").click()
    expect(borya.dialog.locator("h3")).to_have_text("балда")
    expect(borya.dialog.get_by_role("textbox")).to_have_count(0)

    match.move(1, BALL)
    expect(borya.log.get_by_role("button")).to_have_text(["ъбал"])


def test_no_false_word_is_offered_on_the_last_cell(sit, api):
    match = Match(api, kind="balda", balda={"start_word": "кот", "checking": "on_refusal"})
    for _ in range(5):
        game = match.take_turn()
    row, col = divmod("".join(game["board"]).index("."), 3)
    borya = sit(match, 1)
    borya.cell(row, col).click()
    borya.button("ъ").click()
    for cell in [(row, col), (1 if row != 1 else 0, col)]:
        borya.cell(*cell).click()
    expect(borya.verdict.locator(".refusal")).to_be_visible()
    expect(borya.verdict).not_to_contain_text("You may still play it")
    expect(borya.send).to_be_disabled()
