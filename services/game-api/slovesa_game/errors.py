"""game-api's error codes, apart from the rules' violations."""

from slovesa_common.problems import ErrorCode
from slovesa_common.text import Text

UNAUTHORIZED = ErrorCode(
    401,
    "unauthorized",
    Text("This needs the token of a seat in this game.", "Нужен токен одного из игроков этой партии."),
)
WRONG_INVITE = ErrorCode(
    403, "forbidden", Text("The invite is not for this game.", "Приглашение не подходит к этой партии.")
)
HINTS_ARE_OFF = ErrorCode(
    403, "forbidden", Text("Hints are off in this game.", "В этой партии подсказки выключены.")
)
GAME_NOT_FOUND = ErrorCode(
    404,
    "game_not_found",
    Text(
        "There is no such game. It may have expired.", "Такой партии нет. Возможно, срок её хранения истёк."
    ),
)
NO_RECORD = ErrorCode(
    404,
    "not_found",
    Text("The game was cancelled before it began.", "Партию отменили до начала игры."),
)
GAME_NOT_FINISHED = ErrorCode(
    409, "game_not_finished", Text("The game is not over yet.", "Партия ещё не окончена.")
)
STALE_VERSION = ErrorCode(
    409,
    "stale_version",
    Text(
        "The game has changed since you saw it. Look at the board again.",
        "Партия изменилась с тех пор, как вы её видели. Взгляните на доску ещё раз.",
    ),
)
KEY_REUSED = ErrorCode(
    422,
    "idempotency_key_reused",
    Text(
        "This Idempotency-Key was already used for another request.",
        "Этот Idempotency-Key уже использован для другого запроса.",
    ),
)
TOO_COMPLEX = ErrorCode(
    422,
    "too_complex",
    Text(
        "Finding the word's path takes too long. Give the path.",
        "Искать путь слова слишком долго. Укажите путь.",
    ),
)
TOO_MANY_STREAMS = ErrorCode(
    429,
    "rate_limited",
    Text(
        "Too many streams are open. Try again shortly.",
        "Открыто слишком много потоков. Повторите чуть позже.",
    ),
    retry_after=15,
)
LEXICON_UNAVAILABLE = ErrorCode(
    503,
    "lexicon_unavailable",
    Text(
        "The dictionary is not answering, and nothing has changed. Try again shortly.",
        "Словарь не отвечает, ничего не изменилось. Повторите чуть позже.",
    ),
    retry_after=1,
)
STORE_UNAVAILABLE = ErrorCode(
    503,
    "store_unavailable",
    Text(
        "The store of games is not answering. Try again shortly.",
        "Хранилище партий не отвечает. Повторите чуть позже.",
    ),
    retry_after=1,
)
NEWER_FORMAT = ErrorCode(
    503,
    "newer_format",
    Text(
        "The game was saved in a newer format than this server reads. The server must be upgraded.",
        "Партия сохранена в более новом формате, чем читает этот сервер. Сервер нужно обновить.",
    ),
    retry_after=30,
)
