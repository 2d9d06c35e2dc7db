"""The move generators against the plain trie walks, as CPU in one run, and a worker's memory.

python -m benchmarks.search
"""

import gc
import json
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from statistics import mean
from typing import Any

import psutil

from benchmarks import standard_words
from slovesa_game.rules.balda import Balda
from slovesa_game.rules.budget import STEPS, Budget
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import STAR
from slovesa_game.rules.moves import Position
from slovesa_game.search.words import GameWords
from tests.game.search.table import Table
from tests.support import plain_walk, processes

GAMES = 6
LIMIT = 10
MOST_MEGABYTES = 150

# Each finds all the plays of a position, and says how many there are.
Contender = Callable[[Position], int]


class Referee:
    """A real game-api, asked over one connection."""

    def __init__(self, service: processes.Service, connection: HTTPConnection) -> None:
        self._master = psutil.Process(service.pid)
        self._connection = connection

    def total(self, rules: dict[str, Any], position: Position) -> int:
        given = {"board": position.board, "used_words": position.used_words}
        if position.rack:
            given |= {"rack": position.rack, "stars": [cell._asdict() for cell in position.stars]}
        body = json.dumps(rules | {"position": given, "limit": LIMIT}).encode()
        self._connection.request("POST", "/v1/referee/hints", body, {"Content-Type": "application/json"})
        return json.load(self._connection.getresponse())["total"]

    def reconnect(self) -> None:
        """The server hangs up on a connection that idles while the plain walk runs."""
        self._connection.close()

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self._master.children())

    def megabytes(self) -> float:
        return max(each.memory_info().rss for each in self._master.children()) / 1e6


def race(contenders: Sequence[Contender], games: list[list[Position]], referee: Referee) -> list[float]:
    """Milliseconds of CPU for a position, here and in the server.

    The contenders take turns game by game, so that a machine that slows down slows them all.
    """
    seconds = [0.0] * len(contenders)
    for positions in games:
        totals = []
        for number, contender in enumerate(contenders):
            referee.reconnect()
            server, own = referee.cpu_seconds(), time.process_time()
            totals.append([contender(position) for position in positions])
            seconds[number] += time.process_time() - own + referee.cpu_seconds() - server
        assert all(each == totals[0] for each in totals), "the contenders found different plays"
    return [1000 * each / sum(map(len, games)) for each in seconds]


def played(table: Table) -> list[list[Position]]:
    return [table.positions(["hard", "hard"], seed) for seed in range(GAMES)]


def with_stars(position: Position, stars: int) -> Position:
    letters = (position.rack or "").replace(STAR, "о")
    return position._replace(rack=letters[: len(letters) - stars] + STAR * stars)


def report(what: str, plain: float, own: float, target: int) -> bool:
    print(f"{what:32} {own:6.2f} ms against {plain:6.2f} ms: {plain / own:5.1f} times (target {target})")
    return plain / own >= target


def erudit(words: GameWords, trie: plain_walk.Trie, referee: Referee) -> list[bool]:
    table = Table(Erudit(one_line=True, buy_back=False), words)
    games = played(Table(Erudit(), words))
    contenders = [
        lambda position: len(plain_walk.erudit_plays(table.variant, trie, position)),
        lambda position: table.search().hints(position, 1).total,
        lambda position: table.search().hints(position, LIMIT).total,
        partial(referee.total, {"kind": "erudit", "erudit": {"one_line": True}}),
        partial(referee.total, {"kind": "erudit"}),
    ]
    contenders[-1](games[0][0])  # the server builds its index
    print(f"Erudit, {sum(map(len, games))} boards, in ms:")
    print(
        " " * 10,
        *(f"{each:>10}" for each in ("plain walk", "best play", f"{LIMIT} best", "HTTP", "whole turn")),
    )
    rows = []
    for stars in range(3):
        racked = [[with_stars(position, stars) for position in game] for game in games]
        rows.append(race(contenders, racked, referee))
        print(f"  {stars} stars:", *(f"{each:10.2f}" for each in rows[-1]))
    plain, best, several, served, _ = map(mean, zip(*rows, strict=True))
    return [
        report("Erudit, the best play", plain, best, 30),
        report(f"Erudit, the {LIMIT} best", plain, several, 30),
        report("Erudit, a one-line request", plain, served, 10),
    ]


def balda(table: Table, trie: plain_walk.Trie, referee: Referee) -> bool:
    games = played(table)
    referee.reconnect()
    referee.total({"kind": "balda"}, games[0][0])  # the server builds its index
    contenders = [
        lambda position: len(plain_walk.balda_plays(table.variant, trie, position)),
        lambda position: table.search().hints(position, LIMIT).total,
    ]
    name = "Balda with diagonals" if table.variant.diagonals else "Balda"
    held = report(f"{name}, the {LIMIT} best", *race(contenders, games, referee), 2)
    (asking,) = race([table.has_play], games, referee)
    print(f"  whether a play is left: {asking * 1000:.0f} microseconds")
    return held


def dearest_review(table: Table) -> bool:
    """Beginners' games are the longest."""
    costs = []
    for seed in range(GAMES):
        positions, budget = table.positions(["beginner", "beginner"], seed), Budget(10 * STEPS)
        for position in positions:
            table.search(budget).hints(position, 1)
        costs.append((10 * STEPS - budget.left, len(positions)))
    steps, turns = max(costs)
    print(f"The dearest {table.variant.kind} review: {steps:,} steps of {STEPS:,}, for {turns} turns")
    return steps <= STEPS


def main() -> None:
    with (
        processes.lexicon_api() as lexicon,
        processes.RedisServer() as store,
        processes.game_api(store.url, lexicon.url) as api,
        closing(HTTPConnection("127.0.0.1", api.port, timeout=60)) as connection,
    ):
        words, referee = GameWords(standard_words.fetch(lexicon.url)), Referee(api, connection)
        trie = plain_walk.build_trie(words.dictionary.words)
        gc.freeze()  # or collecting over the trie would be charged to whoever happens to run
        print(f"{len(words.dictionary.words)} words")
        held = erudit(words, trie, referee)
        held += [balda(Table(Balda(diagonals=each), words), trie, referee) for each in (False, True)]
        held += [dearest_review(Table(variant, words)) for variant in (Erudit(), Balda())]
        print(f"A worker with both indexes: {referee.megabytes():.0f} MB (target under {MOST_MEGABYTES})")
        sys.exit(not all(held) or referee.megabytes() >= MOST_MEGABYTES)


if __name__ == "__main__":
    main()
