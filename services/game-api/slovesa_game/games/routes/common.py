"""What the routes' descriptions share."""

from slovesa_common.problems import DICTIONARY_NOT_FOUND
from slovesa_game.errors import GAME_NOT_FOUND, LEXICON_UNAVAILABLE, NEWER_FORMAT, STORE_UNAVAILABLE

GAME_ID = [
    {
        "name": "id",
        "in": "path",
        "description": "The game's id.",
        "example": "5c1d7be09a3f4e6288d0c4b1f7a92e35",
    }
]

READING_A_GAME = [GAME_NOT_FOUND, STORE_UNAVAILABLE, NEWER_FORMAT]
ASKING_THE_LEXICON = [DICTIONARY_NOT_FOUND, LEXICON_UNAVAILABLE]

NO_STORE = {"Cache-Control": "no-store"}
