"""Times Erudit's hints for `benchmarks.search`, which runs this file with either version's Python.

It reads lines of JSON: first the words and the options, then lists of positions.
"""

import gc
import json
import sys
import time

from slovesa_game.rules.board import Cell, blank_board
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.moves import Position
from slovesa_game.search.erudit import EruditSearch
from slovesa_game.search.words import GameWords, WordList

LIMIT = 10


def timed(variant, words, board, stars, rack):
    """The seconds of CPU, and all that was found."""
    position = Position(tuple(board), tuple(Cell(*each) for each in stars), rack)
    began = time.process_time()
    found = EruditSearch(variant, words, Budget()).hints(position, LIMIT)
    return time.process_time() - began, found


def main():
    listed, options = json.loads(input())
    variant, words = Erudit(**options), GameWords(WordList(listed, [0.0] * len(listed)))
    timed(variant, words, blank_board(15, 15), (), "кот")  # builds the index
    gc.freeze()  # or one collection over the word list would be charged to some position
    print([], flush=True)
    for line in sys.stdin:
        print(json.dumps([timed(variant, words, *each) for each in json.loads(line)]), flush=True)


if __name__ == "__main__":
    main()
