import re

import pytest

from slovesa_lexicon.search import Filters
from slovesa_lexicon.standard.markup import plain_text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("{{зоол.|ru}} [[зверь]] из [[лес|леса]] {{пример|Вот {{выдел|он}}.}}", "зоол. зверь из леса"),
        ("{{=|шар|круглое [[тело]]}}", "то же, что шар; круглое тело"),
        ("{{уменьш.|ru|дом}}", "уменьш. к дом"),
        ("''плод'' этого дерева [1] ({{lang|la|Malus}}) {{итп}}", "плод этого дерева (Malus) и т. п."),
        ("похожий на шар [1] или [3]", "похожий на шар"),
        ("часть{{-}}не целое\n# ещё", "часть — не целое"),
        ("{{разг.|ru}} {{Нужен перевод|ru}}", ""),
        ("<!-- 1--> [[почва]]", "почва"),
        ("[[сломанная ссылка", ""),
    ],
)
def test_markup_becomes_plain_text(markup, text):
    assert plain_text(markup) == text


def test_no_markup_is_left_in_the_definitions_of_common_words(loaded, standard):
    pytest.importorskip("wiki_ru_wordnet")
    definitions = [loaded.definitions.of(word).texts for word in standard.index.search(Filters(), 300).words]
    assert sum(map(len, definitions)) > 600
    assert [text for texts in definitions for text in texts if re.search(r"[{}\[\]|~]|&\w+;", text)] == []
