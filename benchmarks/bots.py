"""Seeded matches: each level against the one below, and `expert` against the best one-line play.

python -m benchmarks.bots [--games 200]
"""

import argparse
import sys
import time
from itertools import pairwise
from statistics import mean

from benchmarks import standard_words
from slovesa_game.rules.balda import Balda
from slovesa_game.rules.erudit import Erudit
from slovesa_game.search.levels import LEVELS
from slovesa_game.search.words import GameWords
from tests.game.search.simulator import GREEDY, Simulator
from tests.support import processes

# The stronger player, the weaker, and the share of games that the stronger must win outright.
MATCHES = [*((stronger, weaker, 0.60) for weaker, stronger in pairwise(LEVELS)), ("expert", GREEDY, 0.65)]


def match(simulator: Simulator, stronger: str, weaker: str, target: float, games: int) -> bool:
    """The players take turns to start."""
    scores, turns, slowest = [], 0, 0.0
    for seed in range(games):
        seat = seed % 2
        players = [weaker, stronger] if seat else [stronger, weaker]
        moments = [(time.process_time(), game) for game in simulator.play(players, seed)]
        slowest = max(slowest, *(after - before for (before, _), (after, _) in pairwise(moments)))
        turns += len(moments) - 1
        ending = moments[-1][1].players
        scores.append((ending[seat].score, ending[1 - seat].score))
    won = mean(mine > theirs for mine, theirs in scores)
    drawn = mean(mine == theirs for mine, theirs in scores)
    mine, theirs = (mean(each) for each in zip(*scores, strict=True))
    print(
        f"{simulator.variant.kind:6} {stronger:>6} - {weaker:8} won {won:6.1%} (target {target:.0%}),",
        f"drew {drawn:5.1%}, mean score {mine:.0f}:{theirs:.0f} in {turns / games:.0f} turns,",
        f"slowest turn {slowest * 1000:.0f} ms",
        flush=True,
    )
    return won >= target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="in each match")
    games = parser.parse_args().games
    with processes.lexicon_api() as lexicon:
        words = GameWords(standard_words.fetch(lexicon.url))
    held = [
        match(Simulator(variant, words), *each, games) for variant in (Erudit(), Balda()) for each in MATCHES
    ]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
