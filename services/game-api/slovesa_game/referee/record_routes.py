"""Looking back at a finished game."""

from slovesa_common.blueprint import Blueprint
from slovesa_game.errors import GAME_NOT_FINISHED, NO_RECORD
from slovesa_game.games.advice import Advice
from slovesa_game.games.routes.common import ASKING_THE_LEXICON, GAME_ID, READING_A_GAME
from slovesa_game.games.views import Json, hint_view, move_view, result_view, rules_view
from slovesa_game.referee.schemas import RECORD_FORMAT, GameRecordSchema, ReviewSchema

_LOOKING_BACK = [*READING_A_GAME, NO_RECORD, GAME_NOT_FINISHED]


def record_routes(advice: Advice) -> Blueprint:
    routes = Blueprint("records", "Looking back at a finished game.")

    @routes.get("/v1/games/<id>/record", errors=_LOOKING_BACK, parameters=GAME_ID)
    @routes.response(200, GameRecordSchema)
    def get_record(id: str) -> Json:
        """Export a finished game

        It shows the racks, to anyone with the game's id. A cancelled game has no record.
        """
        record, dictionary_version = advice.record(id)
        return {
            "format": RECORD_FORMAT,
            **rules_view(record.rules),
            "dictionary_version": dictionary_version,
            "players": [{"name": each.name, "bot": each.bot} for each in record.players],
            "first_seat": record.first_seat,
            "moves": [each._asdict() | {"move": move_view(each.move)} for each in record.moves],
            "result": result_view(record.result),
        }

    @routes.get("/v1/games/<id>/review", errors=[*_LOOKING_BACK, *ASKING_THE_LEXICON], parameters=GAME_ID)
    @routes.response(200, ReviewSchema)
    def get_review(id: str) -> Json:
        """Set each turn of a finished game beside the best play"""
        review, dictionary_version = advice.review(id)
        turns = [
            {
                "version": event.version,
                "seat": event.seat,
                "score": event.effect.play.score,
                "best": best and hint_view(best),
            }
            for event, best in review.turns
        ]
        return {"turns": turns, "complete": review.complete, "dictionary_version": dictionary_version}

    return routes
