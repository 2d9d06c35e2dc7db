"""The shapes of requests and answers."""

from marshmallow import fields

from slovesa_common.fields import (
    MAX_WORD_LENGTH,
    Answer,
    Between,
    Body,
    Items,
    Letters,
    Matches,
    Query,
    about,
)
from slovesa_common.text import Text
from slovesa_lexicon.dictionary import MAX_TYPED_LENGTH
from slovesa_lexicon.entries import MIN_LETTERS, Reason
from slovesa_lexicon.search import ANY_IN_LETTERS, ANY_IN_PATTERN

MAX_BATCH = 1000
MAX_PAGE = 1000
MAX_START_WORD = 15
MAX_SEED = 2**53

_VERSION = about("A hash of the dictionary's words and their frequencies.", "5f1c0e7a9b3d2c48")
_REASONS = ", ".join(f"`{reason}`" for reason in Reason)
_BAD_CURSOR = Text("It must be the next_cursor of a page.", "Нужно значение next_cursor с прошлой страницы.")


class WordSourceSchema(Answer):
    name = fields.String(metadata=about("Whose data it is.", "OpenCorpora, through pymorphy3"))
    license = fields.String(metadata=about("The terms of its use.", "CC BY-SA 3.0"))
    url = fields.String(allow_none=True, metadata=about("Where it comes from.", "https://opencorpora.org"))


class DictionaryInfoSchema(Answer):
    id = fields.String(metadata=about("The name that routes and games use.", "standard"))
    version = fields.String(metadata=_VERSION)
    word_count = fields.Integer(metadata=about("How many words can be played.", 64000))
    sources = fields.List(fields.Nested(WordSourceSchema))


class DictionaryListSchema(Answer):
    dictionaries = fields.List(fields.Nested(DictionaryInfoSchema))


class EntrySchema(Answer):
    """A dictionary's verdict on a word."""

    word = fields.String(metadata=about("In lower case, with ё as е.", "кошки"))
    playable = fields.Boolean(metadata=about("Whether it can be played.", False))
    reason = fields.String(allow_none=True, metadata=about(f"Why not. Today one of {_REASONS}.", "inflected"))
    lemma = fields.String(
        allow_none=True,
        metadata=about(
            "The form to play: a playable word itself, or the noun of an `inflected` one.", "кошка"
        ),
    )
    spelling = fields.String(metadata=about("The word with its ё.", "кошки"))
    plural_only = fields.Boolean(metadata=about("Whether it is played as a plural, like ножницы.", False))
    frequency = fields.Float(
        metadata=about(
            "Higher is commoner, and 0 is unknown. In `standard` it is on the Zipf scale, where 3 is once in "
            "a million words and 6 once in a thousand; in an operator's dictionary it is the file's number.",
            4.2,
        )
    )
    detail = fields.String(
        metadata=about(
            "A sentence for the player, in the language of `Accept-Language`.",
            "«кошки» is a form of «кошка». Play «кошка» instead.",
        )
    )


class DefinedEntrySchema(EntrySchema):
    """A verdict with the word's meanings."""

    definitions = fields.List(
        fields.String(), metadata=about("In Russian, as plain text. Empty if none is known.")
    )


class ValidationRequestSchema(Body):
    words = Items(
        fields.String(),
        0,
        MAX_BATCH,
        required=True,
        metadata=about(f"Any strings. Each is judged by its first {MAX_TYPED_LENGTH} characters."),
    )


class ValidationSchema(Answer):
    version = fields.String(metadata=_VERSION)
    results = fields.List(fields.Nested(EntrySchema), metadata=about("One for each word, in order."))


class SearchQuerySchema(Query):
    pattern = Letters(0, also=ANY_IN_PATTERN, metadata=about("The whole word, `.` for any letter.", "к.т"))
    prefix = Letters(0, metadata=about("How the word begins.", "к"))
    letters = Letters(
        0,
        also=ANY_IN_LETTERS,
        metadata=about("The word is made from these, each used once at most; `*` is any letter.", "кто*"),
    )
    length = fields.Integer(validate=Between(1, MAX_WORD_LENGTH), metadata=about("The number of letters.", 3))
    limit = fields.Integer(
        load_default=100, validate=Between(1, MAX_PAGE), metadata=about("Words on a page.")
    )
    cursor = fields.String(
        validate=Matches(r"^[0-9]{0,9}$", error=_BAD_CURSOR),
        metadata=about("The `next_cursor` of the page before."),
    )


class WordPageSchema(Answer):
    version = fields.String(metadata=_VERSION)
    words = fields.List(fields.String(), metadata=about("Commonest first.", ["кот", "кит", "кат"]))
    total = fields.Integer(metadata=about("How many words match, on all pages.", 3))
    next_cursor = fields.String(allow_none=True, metadata=about("Null on the last page."))


class RandomQuerySchema(Query):
    length = fields.Integer(
        load_default=5,
        validate=Between(MIN_LETTERS, MAX_START_WORD),
        metadata=about("The number of letters."),
    )
    seed = fields.Integer(
        validate=Between(0, MAX_SEED),
        metadata=about("The same seed gives the same word from the same version.", 7) | {"format": "int64"},
    )
