"""A meaning in Russian Wiktionary's markup, as plain text."""

import re

from mwparserfromhell import parse
from mwparserfromhell.nodes import Template

# Examples, synonyms and notes follow the meaning.
_AFTER_MEANING = re.compile(r"\{\{\s*(?:пример|семантика)|\n|◆|<ref|<!--", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_SENSE_NUMBER = re.compile(r"(?:(?<=\]) (?:и|или))?\s*\[[\dIV ,.–-]*\]")
_LEFTOVER_MARKUP = re.compile(r"[{}\[\]|<>#*=]|''|http")
_ABBREVIATION_OR_STOP = re.compile(r"[\w-]*\.(?:[\w-]+\.)*")
_WORD = re.compile(r"[а-яё]{3}", re.IGNORECASE)

# What a template says, with its first argument in the braces. Any other says nothing.
_TEMPLATES = {
    "-": " — ",
    "=": "то же, что {}",
    "lang": "{}",
    "выдел": "{}",
    "действие": "действие по значению глагола {}",
    "итд": "и т. д.",
    "итп": "и т. п.",
    "п.": "перен.",
    "помета": "{}",
    "помета.": "{}",
    "результат": "результат действия по значению глагола {}",
    "свойство": "свойство по значению прилагательного {}",
    "состояние": "состояние по значению глагола {}",
    "хим-элем": "химический элемент с атомным номером {}",
}
_DERIVED = {
    "женск.": "женск. к {}",
    "ласк.": "ласк. к {}",
    "увелич.": "увелич. к {}",
    "уменьш.": "уменьш. к {}",
    "умласк": "уменьш.-ласк. к {}",
    "умласк.": "уменьш.-ласк. к {}",
    "уничиж.": "уничиж. к {}",
    "сокр.": "сокр. от {}",
}


def plain_text(markup: str) -> str:
    """Empty if the markup is broken or holds only labels: no definition is better than a garbled one."""
    meaning = _AFTER_MEANING.split(_COMMENT.sub("", markup))[0]
    text = _SENSE_NUMBER.sub("", _render(meaning))
    text = re.sub(r"\(\s*\)", "", text)
    text = re.sub(r" (?=[,;:)])", "", " ".join(text.split()))
    text = re.sub(r"[,;]+(?=[,;])", "", text).strip(" ,;:—")
    if _LEFTOVER_MARKUP.search(text) or not _WORD.search(_ABBREVIATION_OR_STOP.sub("", text)):
        return ""
    return text


def _render(markup: str) -> str:
    code = parse(markup)
    for template in code.filter_templates(recursive=False):
        code.replace(template, _expand(template))
    return str(code.strip_code())


def _expand(template: Template) -> str:
    name = str(template.name).strip()
    arguments = [_render(str(each.value)).strip() for each in template.params if not each.showkey]
    # A language's code tells a reader nothing.
    arguments = [each for each in arguments if each and not re.fullmatch("[a-z]{2,3}", each)]
    if name in _DERIVED and arguments:
        return _DERIVED[name].format(arguments[0])
    if name not in _TEMPLATES:
        return f"{name} " if name.endswith(".") else ""  # a label, such as разг.
    if not arguments:
        return "" if "{}" in _TEMPLATES[name] else _TEMPLATES[name]
    gloss = arguments[1:2] if name == "=" else []
    return "; ".join([_TEMPLATES[name].format(arguments[0]), *gloss])
