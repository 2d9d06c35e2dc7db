"""The limits on a request. `/v1/rules` states them."""

MAX_NAME_LENGTH = 64
MAX_OWN_WORDS = 2000
# In both lists together, for they are read and written with every move.
MAX_OWN_LETTERS = 40_000
# More than a rack holds, so that a few too many are `tile_not_in_rack`.
MAX_TILES = 32
MAX_CELLS = 441
MAX_USED_WORDS = 2000
MAX_RECORD_MOVES = 6000
MAX_HINTS = 1000
MAX_EVENTS = 1000
MAX_LOBBY_PAGE = 100
MAX_WAIT_SECONDS = 30
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 5, 30 * 86_400
MIN_KEY_LENGTH, MAX_KEY_LENGTH = 16, 128
MAX_INTEGER = 2**31 - 1
