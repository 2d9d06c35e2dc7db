"""Sentences for people, in both languages."""

from typing import Self

LANGUAGES = ("en", "ru")


class Text(str):
    """An English string that carries its Russian translation.

    It is a `str` so that it survives as a marshmallow error message, `format` and all.
    """

    ru: str

    def __new__(cls, en: str, ru: str) -> Self:
        text = super().__new__(cls, en)
        text.ru = ru
        return text

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return str(self), self.ru

    def format(self, *_: object, **values: object) -> "Text":
        """Fill in both languages. A value that is itself a Text is inserted in the matching language."""
        russian = {name: value.ru if isinstance(value, Text) else value for name, value in values.items()}
        return Text(self.format_map(values), self.ru.format_map(russian))

    def say(self, language: str) -> str:
        return self.ru if language == "ru" else str(self)
