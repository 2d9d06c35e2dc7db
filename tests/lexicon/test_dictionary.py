import random
import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from slovesa_common.letters import ALPHABET, fold
from slovesa_common.words import Reason
from slovesa_lexicon.entries import explain
from slovesa_lexicon.standard import word_lists


@given(st.sampled_from(["елка", "чайка", "кошки", "иван", "бокренок", "еж"]), st.data())
def test_case_stress_and_spaces_never_change_the_verdict(standard, word, data):
    def as_typed(letter):
        letter = data.draw(st.sampled_from("её")) if letter == "е" else letter
        forms = [letter, letter.upper(), unicodedata.normalize("NFD", letter), letter + "\u0301"]
        return data.draw(st.sampled_from(forms))

    before, after = (data.draw(st.text(" \t\n\u00a0\u200b\ufeff", max_size=2)) for _ in range(2))
    typed, clean = standard.look_up(before + "".join(map(as_typed, word)) + after), standard.look_up(word)
    assert (typed.word, typed.reason, typed.lemma) == (word, clean.reason, clean.lemma)


def test_a_seed_gives_the_released_word_at_index_0_and_then_each_word_once(standard):
    words = sorted(word for word in word_lists.words("start_words") if len(word) == 4)
    ranked = sorted(words, key=lambda word: -standard.look_up(word).frequency)
    for seed in range(20):
        drawn = [standard.draw(4, seed, index).word for index in range(len(words))]
        assert drawn[0] == random.Random(seed).choice(ranked)
        assert sorted(drawn) == words


@given(st.text(max_size=20) | st.text(ALPHABET + "Ё -", max_size=8))
def test_any_text_gets_a_verdict_that_holds_together(standard, typed):
    entry = standard.look_up(typed)
    assert entry.word == fold(typed) == fold(entry.word)
    assert (entry.lemma is not None) == (entry.reason in (None, Reason.INFLECTED))
    assert entry.lemma is None or standard.look_up(entry.lemma).reason is None
    assert explain(entry, "ru") != explain(entry, "en")
    readings, known, suggestions = standard.details(typed, entry)
    assert all(each.playable == (standard.look_up(each.lemma).reason is None) for each in readings)
    assert known or entry.reason not in (None, Reason.INFLECTED)
    assert all(standard.look_up(word).reason is None for word in suggestions)
