import pytest

from slovesa_lexicon.search import Filters
from slovesa_lexicon.standard import word_lists


def test_each_written_definition_is_of_a_playable_word_as_it_is_spelt(standard):
    written = word_lists.written_definitions()
    entries = map(standard.look_up, written)
    assert [each.spelling for each in entries if each.reason or each.spelling not in written] == []


def test_every_start_word_and_nearly_every_common_word_is_defined(loaded, standard):
    pytest.importorskip("wiki_ru_wordnet")

    def undefined(words):
        return [word for word in words if not loaded.definitions.of(standard.look_up(word).spelling).texts]

    assert undefined(word_lists.words("start_words") | word_lists.words("adjective_nouns")) == []
    assert len(undefined(standard.index.search(Filters(), 12_000).words[::10])) <= 0.02 * 1200


@pytest.mark.parametrize(
    ("word", "sense", "source"),
    [
        ("мяч", "шар", "model"),
        ("бак", "сосуд", "model"),
        ("си", "нота", "model"),
        ("русский", "представитель", "model"),
        ("нёбо", "рта", "model"),
        ("небо", "пространство", "wiktionary"),
        ("еж", "млекопитающее", "wiktionary"),
    ],
)
def test_the_everyday_sense_comes_first_and_its_source_is_named(lexicon, word, sense, source):
    pytest.importorskip("wiki_ru_wordnet")
    answer = lexicon.get(f"/v1/dictionaries/standard/words/{word}").json()
    assert (sense in answer["definitions"][0], answer["definitions_source"]) == (True, source)
