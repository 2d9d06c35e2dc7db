"""The referee, for games that are kept elsewhere."""

from typing import Any

from slovesa_common.blueprint import Blueprint
from slovesa_game.errors import TOO_COMPLEX
from slovesa_game.games.routes.common import ASKING_THE_LEXICON
from slovesa_game.games.schemas.moves import A_PLAY, HintsSchema, VerdictSchema
from slovesa_game.games.views import Json, hints_view, result_view, verdict_view
from slovesa_game.http.violations import violation_view, violations
from slovesa_game.referee import schemas
from slovesa_game.referee.service import Referee
from slovesa_game.rules.records import Record
from slovesa_game.rules.violations import inside

_A_POSITION = {
    "kind": "balda",
    "position": {"board": [".....", ".....", "балда", ".....", "....."], "used_words": ["балда"]},
}
_A_BALDA_PLAY = {"type": "play", "tiles": [{"row": 1, "col": 2, "letter": "л"}], "word": "балл"}
_A_RECORD = {
    "kind": "erudit",
    "players": [{"name": "Аня"}, {"name": "Боря"}],
    "first_seat": 0,
    "moves": [{"seat": 0, "move": A_PLAY, "score": 5, "rack": "аакмру*"}],
}


def referee_routes(referee: Referee) -> Blueprint:
    routes = Blueprint("referee", "Judging games that are kept elsewhere. Nothing is stored.")

    @routes.post("/v1/referee/move", errors=[*ASKING_THE_LEXICON, TOO_COMPLEX])
    @routes.arguments(schemas.MoveQuestionSchema, example=_A_POSITION | {"move": _A_BALDA_PLAY})
    @routes.response(200, VerdictSchema)
    def judge_move(question: dict[str, Any]) -> Json:
        """Judge a move in a position

        An illegal move is a 200 with `legal: false`.
        """
        with inside("move"):
            return verdict_view(
                *referee.judge(question["rules"], question["position"], question["move"].move)
            )

    @routes.post("/v1/referee/hints", errors=ASKING_THE_LEXICON)
    @routes.arguments(schemas.HintsQuestionSchema, example=_A_POSITION | {"limit": 3})
    @routes.response(200, HintsSchema)
    def find_hints(question: dict[str, Any]) -> Json:
        """Find the best plays in a position

        An Erudit position needs a rack.
        """
        return hints_view(*referee.hints(**question))

    @routes.post(
        "/v1/referee/game",
        errors=[*ASKING_THE_LEXICON, TOO_COMPLEX, *violations("uneven_board", "word_not_playable")],
    )
    @routes.arguments(schemas.GameRecordSchema, example=_A_RECORD)
    @routes.response(200, schemas.GameVerdictSchema)
    def judge_game(record: Record) -> Json:
        """Replay a record, and name its first false move, score, rack or result

        Beside the violations of a move, the code may be `not_your_turn`, `game_not_active`, `score_mismatch`
        or `result_mismatch`. A false rack is `tile_not_in_rack`.
        """
        (game, violation, failed_at), dictionary_version = referee.replay(record)
        return {
            "legal": violation is None,
            "failed_at": failed_at,
            "violation": violation_view(violation),
            "scores": [player.score for player in game.players],
            "board": game.board,
            "status": game.status,
            "result": result_view(game.result),
            "dictionary_version": dictionary_version,
        }

    return routes
