"""A problem, with room for a violation's fields."""

from marshmallow import fields

from slovesa_common.fields import about
from slovesa_common.problems import ProblemSchema
from slovesa_game.games.schemas.moves import CellSchema, RefusedWordSchema


class GameProblemSchema(ProblemSchema):
    """An error, in the form of RFC 9457."""

    cells = fields.List(fields.Nested(CellSchema), dump_default=list, metadata=about("The cells at fault."))
    words = fields.List(
        fields.Nested(RefusedWordSchema), dump_default=list, metadata=about("The words at fault.")
    )
    rows = fields.Integer(
        allow_none=True, dump_default=None, metadata=about("With `uneven_board`: a size that works.")
    )
    cols = fields.Integer(
        allow_none=True, dump_default=None, metadata=about("With `uneven_board`: a size that works.")
    )
    dictionary_version = fields.String(
        allow_none=True,
        dump_default=None,
        metadata=about("With `word_not_playable`: the version that refused."),
    )
