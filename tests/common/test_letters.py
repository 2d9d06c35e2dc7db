import pytest
from hypothesis import given
from hypothesis import strategies as st

from slovesa_common.letters import ALPHABET, fold, name_character, stray_character


@pytest.mark.parametrize(
    ("typed", "folded"),
    [(" Ёлка\n", "елка"), ("ча\u0438\u0306ка", "чайка"), ("за\u0301мок", "замок"), ("сло\u00adво", "слово")],
)
def test_a_word_as_typed_folds_to_the_clean_one(typed, folded):
    assert fold(typed) == folded


def test_no_two_of_the_32_letters_fold_together():
    assert fold(ALPHABET.upper()) == ALPHABET


@given(st.text() | st.text(ALPHABET + "ЁЙ \u0301\u0306\u0308\u200b"))
def test_folding_twice_changes_nothing_more(typed):
    assert fold(fold(typed)) == fold(typed)


def test_a_latin_look_alike_is_named():
    assert "«o» (U+006F) is a Latin letter" in name_character(stray_character("кoт"))
