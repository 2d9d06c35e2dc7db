"""Creating, joining, listing and reading games."""

from typing import Any

from marshmallow import ValidationError, fields, post_load

from slovesa_common.fields import (
    Answer,
    Between,
    Body,
    Choice,
    Flag,
    Length,
    Matches,
    Query,
    StrictInteger,
    about,
)
from slovesa_common.text import Text
from slovesa_game.games.lists import PLACE
from slovesa_game.games.schemas.events import A_TIME, GameEventSchema, StandingSchema
from slovesa_game.games.schemas.moves import CellSchema, dictionary_version
from slovesa_game.games.schemas.players import Name, participants, seat_number
from slovesa_game.games.schemas.rule_fields import RuledBody, rule_fields, take_rules
from slovesa_game.games.service import NewGame
from slovesa_game.kinds import KINDS
from slovesa_game.limits import MAX_LOBBY_PAGE, MAX_TURN_SECONDS, MIN_TURN_SECONDS

_SEED_IN_LOBBY = Text(
    "A listed game cannot have a seed, for its creator would know every draw.",
    "У партии в лобби не может быть seed: её создатель знал бы все фишки.",
)
_NOT_A_CURSOR = Text("It must be a next_cursor, as it was given.", "Нужен next_cursor из прошлого ответа.")

A_BOARD = ["." * 15] * 7 + [".......ум......"] + ["." * 15] * 7


class NewGameSchema(RuledBody):  # type: ignore[misc]
    players = participants()
    first_seat = seat_number("Who moves first. By default it is drawn by lot.")
    turn_seconds = StrictInteger(
        MIN_TURN_SECONDS, MAX_TURN_SECONDS, metadata=about("Time for a turn. By default none.")
    )
    hints = Flag(metadata=about("Whether players may ask for hints. By default true."))
    listed = Flag(metadata=about("Whether anyone may find it in the lobby and join. By default false."))
    seed = StrictInteger(
        -(2**63),
        2**63 - 1,
        metadata=about("Fixes the lot, the start word and the deal. It is never shown.")
        | {"format": "int64"},
    )

    @post_load
    def _make(self, data: dict[str, Any], **_: object) -> NewGame:
        if data.get("listed") and "seed" in data:
            raise ValidationError(_SEED_IN_LOBBY, "seed")
        return NewGame(take_rules(data), **data)


class NewPlayerSchema(Body):
    name = Name(required=True, metadata=about("The player's name."))
    invite = fields.String(validate=Length(0, 128), metadata=about("Not needed for a listed game."))


class OwnSeatSchema(Answer):
    """What only the token's holder sees."""

    seat = fields.Integer(metadata=about("Your seat.", 0))
    rack = fields.String(
        allow_none=True, metadata=about("Your tiles; `*` is a star. Null in Balda.", "аавкор*")
    )
    invite = fields.String(allow_none=True, metadata=about("What others join with, while the game waits."))


class GameSchema(StandingSchema, rule_fields(Answer)):  # type: ignore[misc]
    id = fields.String(metadata=about("Enough to watch the game.", "5c1d7be09a3f4e6288d0c4b1f7a92e35"))
    dictionary_version = dictionary_version()
    turn_seconds = fields.Integer(allow_none=True, metadata=about("Time for a turn."))
    board = fields.List(
        fields.String(), metadata=about("A string for each row; `.` is an empty cell.", A_BOARD)
    )
    stars = fields.List(fields.Nested(CellSchema), metadata=about("The cells on which a star lies.", []))
    used_words = fields.List(fields.String(), metadata=about("In the order of play.", ["ум"]))
    you = fields.Nested(OwnSeatSchema, allow_none=True)
    hints = fields.Boolean(metadata=about("Whether players may ask for hints.", True))
    listed = fields.Boolean(metadata=about("Whether it shows in the lobby while it waits.", False))
    seeded = fields.Boolean(
        metadata=about("Whether its creator gave a seed, and so can know the draws.", False)
    )
    created_at = fields.DateTime(metadata=about("When it was created.", A_TIME))


class SeatTokenSchema(Answer):
    seat = fields.Integer(metadata=about("The seat.", 0))
    token = fields.String(
        metadata=about(
            "For `Authorization: Bearer`. It is not shown again.", "q8Zx0n3VbLw7tR2kYd5mHs1cJf9pGa4e"
        )
    )


class SeatingSchema(Answer):
    """A game, and the seats that the caller has just taken in it."""

    game = fields.Nested(GameSchema)
    seats = fields.List(fields.Nested(SeatTokenSchema))
    invite = fields.String(allow_none=True, metadata=about("What others join with, while the game waits."))


class MoveResultSchema(Answer):
    event = fields.Nested(GameEventSchema)
    game = fields.Nested(GameSchema)


class LobbyQuery(Query):
    kind = Choice("Only games of this kind.", KINDS, load_default=None)
    limit = fields.Integer(
        load_default=20, validate=Between(1, MAX_LOBBY_PAGE), metadata=about("Games a page.")
    )
    cursor = fields.String(
        load_default=None,
        validate=Matches(PLACE, error=_NOT_A_CURSOR),
        metadata=about("The `next_cursor` of the page before."),
    )


class GamePageSchema(Answer):
    games = fields.List(fields.Nested(GameSchema), metadata=about("Newest first."))
    next_cursor = fields.String(allow_none=True, metadata=about("Null on the last page."))
