"""Seats and the people in them."""

import unicodedata
from typing import Any

from marshmallow import ValidationError, fields, post_load

from slovesa_common.fields import Answer, Body, Choice, Items, Length, StrictInteger, about
from slovesa_common.text import Text
from slovesa_game.limits import MAX_NAME_LENGTH
from slovesa_game.rules.game import Player, Result
from slovesa_game.rules.lifecycle import MAX_PLAYERS, MIN_PLAYERS
from slovesa_game.search.levels import LEVELS

_UNPRINTABLE = Text(
    "A name cannot hold a line break or a control character.",
    "В имени не может быть переноса строки или управляющего символа.",
)


class Name(fields.String):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        name = unicodedata.normalize("NFC", super()._deserialize(value, attr, data, **kwargs).strip())
        Length(1, MAX_NAME_LENGTH)(name)
        if any(unicodedata.category(each) in ("Cc", "Zl", "Zp") or each in "\ufffe\uffff" for each in name):
            raise ValidationError(_UNPRINTABLE)
        return name


class ParticipantSchema(Body):
    """Who takes a seat: a person, a bot, or with `{}` whoever joins."""

    name = Name(metadata=about(f"Up to {MAX_NAME_LENGTH} characters. A bot may have one too.", "Аня"))
    bot = Choice("A bot's level.", LEVELS, example=None)

    @post_load
    def _make(self, data: dict[str, Any], **_: object) -> Player:
        return Player(**data)


def participants() -> Items:
    metadata = about("One for each seat, in order.", [{"name": "Аня"}, {"bot": "easy"}])
    return Items(fields.Nested(ParticipantSchema), MIN_PLAYERS, MAX_PLAYERS, required=True, metadata=metadata)


def seat_number(description: str, **options: Any) -> StrictInteger:
    return StrictInteger(0, MAX_PLAYERS - 1, metadata=about(description, 0), **options)


class PlayerSchema(Answer):
    """A seat. It is open while `name` and `bot` are both null."""

    seat = fields.Integer(metadata=about("From 0.", 0))
    name = fields.String(
        allow_none=True, metadata=about("As it was given: escape it when you show it.", "Аня")
    )
    bot = Choice("A bot's level.", LEVELS, example=None, allow_none=True)
    score = fields.Integer(metadata=about("Points, less penalties.", 5))
    penalties = fields.Integer(metadata=about("Balda's penalty points.", 0))
    rack_size = fields.Integer(metadata=about("Tiles in hand.", 7))
    resigned = fields.Boolean(metadata=about("Whether the player has left the game.", False))


class GameResultSchema(Body):
    reason = fields.String(
        required=True,
        validate=Length(1, 64),
        metadata=about(
            "Today one of `last_player`, `target_reached`, `out_of_tiles`, `board_full`, `no_moves`,"
            " `stalled`, `cancelled`.",
            "target_reached",
        ),
    )
    winners = Items(seat_number("A seat."), 0, MAX_PLAYERS, required=True, metadata=about("Seats.", [0]))

    @post_load
    def _make(self, data: dict[str, Any], **_: object) -> Result:
        return Result(data["reason"], tuple(sorted(data["winners"])))
