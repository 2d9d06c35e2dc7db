"""lexicon-api's answers, as game-api passes them on."""

from marshmallow import fields

from slovesa_common.fields import Answer, about


class WordSourceSchema(Answer):
    """Data that a dictionary is made from. Credit it where you show definitions."""

    name = fields.String(metadata=about("Its owner.", "OpenCorpora, through pymorphy3"))
    license = fields.String(metadata=about("Its terms.", "CC BY-SA 3.0"))
    url = fields.String(allow_none=True, metadata=about("Its home.", "https://opencorpora.org"))


class DictionaryInfoSchema(Answer):
    id = fields.String(metadata=about("For a new game's `dictionary`.", "standard"))
    version = fields.String(metadata=about("A hash of its content.", "5f1c0e7a9b3d2c48"))
    word_count = fields.Integer(metadata=about("Its playable words.", 64000))
    sources = fields.List(fields.Nested(WordSourceSchema))


class DictionaryListSchema(Answer):
    dictionaries = fields.List(fields.Nested(DictionaryInfoSchema))


class DefinedEntrySchema(Answer):
    """A dictionary's verdict on a word, and its meanings. A game's extra and banned words play no part."""

    word = fields.String(metadata=about("In lower case, with ё as е.", "кот"))
    playable = fields.Boolean(metadata=about("Whether the dictionary allows it.", True))
    reason = fields.String(allow_none=True, metadata=about("Why not, as in a RefusedWord."))
    lemma = fields.String(allow_none=True, metadata=about("The form to play, if there is one.", "кот"))
    spelling = fields.String(metadata=about("The word with its ё.", "кот"))
    plural_only = fields.Boolean(metadata=about("Whether it has no singular, like ножницы.", False))
    frequency = fields.Float(metadata=about("Higher is commoner, and 0 is unknown.", 4.35))
    detail = fields.String(metadata=about("A sentence for the player.", "«кот» can be played."))
    definitions = fields.List(
        fields.String(), metadata=about("In Russian, as plain text. There may be none.", ["самец кошки"])
    )
