"""Every way to make a move of Balda."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import BALDA, PASS, Match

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
    anya.press("Tab", "ArrowUp")
    anya.type("лбалл")
    expect(anya.page.locator(".path .tile")).to_have_text(list("лбал"))
    anya.press("Enter")
    expect(anya.scores).to_have_text(["4", "0"])


def test_a_doubtful_word_may_be_risked_and_a_pass_withdraws_it(sit, api):
    match = Match(api, kind="balda", balda={"start_word": "балда", "checking": "on_refusal"})
    anya = sit(match, 0)
    anya.cell(3, 0).click()
    anya.type("ъъбал")
    expect(anya.verdict).to_contain_text("You may still play it")
    anya.send.click()
    expect(anya.scores).to_have_text(["4", "0"])

    match.move(1, PASS)
    expect(anya.log.first).to_contain_text("«ъбал» is withdrawn, with a penalty for Аня")
    expect(anya.tiles).to_have_text(list("балда"))
    expect(anya.scores).to_have_text(["-1", "0"])
