"""Boards drawn as text, and seeded random dictionaries, options and positions."""

from random import Random

from slovesa_game.rules.balda import Balda
from slovesa_game.rules.board import Cell, Tile, blank_board, with_tiles
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import TILE_VALUES
from slovesa_game.rules.moves import Position
from slovesa_game.search.words import GameWords, WordList
from tests.game.search.simulator import Simulator
from tests.support.plain_walk import build_trie

# Few letters, so that random words cross each other often. The first and last of the alphabet are among them.
LETTERS = "аокстфя"
CAT = """
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . к о т . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
"""
BALDA_CAT = Position(("...", "кот", "..."))


def words_of(text, extra="", banned=""):
    """The words are commonest first."""
    words = text.split()
    return GameWords(WordList(words, [1.0] * len(words)), frozenset(extra.split()), frozenset(banned.split()))


def drawn(picture, rack=None, **more):
    """A position. A capital letter is a star."""
    rows = ["".join(line.split()) for line in picture.strip().splitlines()]
    stars = [Cell(r, c) for r, row in enumerate(rows) for c, letter in enumerate(row) if letter.isupper()]
    return Position(tuple(row.lower() for row in rows), tuple(stars), rack, **more)


def random_words(random: Random, count, longest=7):
    made = ("".join(random.choices(LETTERS, k=random.randint(2, longest))) for _ in range(count))
    return list(dict.fromkeys(made))


def random_game_words(random: Random, count):
    words = random_words(random, count)
    extra = random_words(random, random.choice([0, 30]))
    banned = random.sample(words + extra, random.choice([0, len(words) // 5]))
    return GameWords(WordList(words, [0.0] * len(words)), frozenset(extra), frozenset(banned))


def playable(words: GameWords):
    return sorted({*words.dictionary.words, *words.extra} - words.banned)


def trie_of(words: GameWords):
    return build_trie(playable(words))


def _scattered(random: Random, rows, cols, share):
    """Letters anywhere, whether or not they make words."""
    cells = [Cell(row, col) for row in range(rows) for col in range(cols) if random.random() < share]
    return cells, with_tiles(blank_board(rows, cols), [Tile(*cell, random.choice(LETTERS)) for cell in cells])


def random_erudit(seed):
    random = Random(seed)
    side = random.choice([7, 9, 11])
    variant = Erudit(
        target_score=150,
        **{each: random.random() < 0.5 for each in ("one_line", "repeats", "buy_back", "star_scores")},
        bonus=random.choice([0, 15, 50]),
        premiums=tuple("".join(random.choices("......dtDT", k=side)) for _ in range(side)),
        tile_values=TILE_VALUES | {letter: random.randint(0, 10) for letter in LETTERS},
        tile_counts=dict.fromkeys(LETTERS + "*", 4),
    )
    words = random_game_words(random, 250)
    cells, board = _scattered(random, side, side, random.choice([0, 0.05, 0.15, 0.4]))
    position = Position(
        board,
        stars=tuple(cell for cell in cells if random.random() < 0.2),
        rack="".join(random.choices(LETTERS + "*", k=random.choice([1, 3, 5, 7, 7, 7]))),
        bag_size=random.choice([None, 0, 2, 50]),
        used_words=tuple(random.sample(playable(words), 25)),
    )
    return Simulator(variant, words), position


def random_balda(seed):
    random = Random(seed)
    variant = Balda(diagonals=random.random() < 0.5, min_word_length=random.choice([2, 2, 3, 5]))
    # The larger dictionary is indexed by its words' first letters.
    words = random_game_words(random, random.choice([100, 100, 4_000]))
    _, board = _scattered(random, random.randint(3, 5), random.randint(3, 5), random.choice([0.1, 0.5, 0.8]))
    return Simulator(variant, words), Position(board, used_words=tuple(random.sample(playable(words), 15)))
