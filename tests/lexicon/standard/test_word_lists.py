from collections import Counter

import pytest

from slovesa_common.letters import fold
from slovesa_lexicon.search import Filters
from slovesa_lexicon.standard import word_lists

PLAYABLE = ["supplement", "plural_only", "two_letters", "start_words", "rare"]
REFUSED = ["non_words", "names", "not_nouns", "abbreviations"]


@pytest.mark.parametrize("name", PLAYABLE + REFUSED)
def test_every_listed_word_gets_the_verdict_of_its_list_and_stands_once(standard, name):
    words = Counter(map(fold, word_lists.spellings(name)))
    assert [word for word in words if (standard.look_up(word).reason is None) != (name in PLAYABLE)] == []
    assert [word for word, times in words.items() if times > 1] == []


def test_two_letter_words_come_from_the_list_alone(standard):
    assert set(standard.index.search(Filters(length=2), 100).words) == word_lists.words("two_letters")


@pytest.mark.parametrize("length", range(2, 16))
def test_start_words_of_every_length_come_from_the_list(standard, length):
    drawn = {standard.draw(length, seed).word for seed in range(100)}
    assert len(drawn) >= 5
    assert drawn <= word_lists.words("start_words")
