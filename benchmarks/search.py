"""The search's speed: Erudit's hints against the last release's, and Balda's against a plain trie walk.

python -m benchmarks.search [--positions FILE] [--words FILE]
"""

import argparse
import gc
import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import mean, median

import psutil

from benchmarks import standard_words
from slovesa_common.letters import fold, stray_character
from slovesa_game.rules.balda import Balda
from slovesa_game.rules.budget import STEPS, Budget
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import STAR
from slovesa_game.rules.moves import Position
from slovesa_game.search.words import GameWords, WordList
from tests.game.search.simulator import Simulator
from tests.support import plain_walk, processes
from tests.support.release import release_python

GAMES = 12
ROUNDS = 7
LIMIT = 10
POSITIONS_A_TURN = 8
MOST_MEGABYTES = 150
# The options, and how many times faster than the last release they should be.
ERUDIT_TARGETS = {"one line": ({"one_line": True}, 2), "default options": ({}, 1.5)}


class Timer(subprocess.Popen):
    """A new process of one version, so that it has met none of the positions."""

    def __init__(self, python: Path | str) -> None:
        script = Path(__file__).with_name("search_timer.py")
        super().__init__([python, script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, question: object) -> list:
        print(json.dumps(question), file=self.stdin, flush=True)
        return json.loads(self.stdout.readline())


def played(simulator: Simulator, level: str = "hard") -> list[list[Position]]:
    return [simulator.positions([level, level], seed) for seed in range(GAMES)]


def race_release(options: dict, words: GameWords, positions: list[Position]) -> list[float]:
    """Each version's milliseconds of CPU for a position. They take turns, so a slow spell slows both."""
    with ExitStack() as stack:
        timers = [stack.enter_context(Timer(python)) for python in (release_python(), sys.executable)]
        answers = [timer.ask([words.dictionary.words, options]) for timer in timers]
        for start in range(0, len(positions), POSITIONS_A_TURN):
            for timer, own in zip(timers, answers, strict=True):
                own += timer.ask([each[:3] for each in positions[start : start + POSITIONS_A_TURN]])
    released, ours = ([found for _, found in own] for own in answers)
    assert ours == released, "the versions gave different hints"
    return [1000 * mean(seconds for seconds, _ in own) for own in answers]


def erudit(words: GameWords, positions: list[Position]) -> list[bool]:
    with_star = mean(STAR in position.rack for position in positions)
    print(f"Erudit: {len(positions)} positions, {with_star:.0%} with a star on the rack")
    held = []
    for name, (options, target) in ERUDIT_TARGETS.items():
        rounds = [race_release(options, words, positions) for _ in range(ROUNDS)]
        released, ours = map(median, zip(*rounds, strict=True))
        ratios = [theirs / own for theirs, own in rounds]
        print(
            f"  the {LIMIT} best, {name}: {ours:.2f} ms against {released:.2f} ms in the last release, "
            f"{median(ratios):.2f} times faster ({min(ratios):.2f} to {max(ratios):.2f}; target {target})"
        )
        held.append(median(ratios) >= target)
    return held


def race(contenders: Sequence[Callable[[Position], int]], games: list[list[Position]]) -> list[float]:
    """Each one's milliseconds of CPU for a position. They take turns game by game, and must agree."""
    seconds = [0.0] * len(contenders)
    for positions in games:
        answers = []
        for number, contender in enumerate(contenders):
            began = time.process_time()
            answers.append([contender(position) for position in positions])
            seconds[number] += time.process_time() - began
        assert all(each == answers[0] for each in answers), "the contenders found different plays"
    return [1000 * each / sum(map(len, games)) for each in seconds]


def balda(simulator: Simulator, trie: plain_walk.Trie) -> bool:
    games = played(simulator)
    contenders = [
        lambda position: len(plain_walk.balda_plays(simulator.variant, trie, position)),
        lambda position: simulator.search().hints(position, LIMIT).total,
    ]
    (plain, own), (asking,) = race(contenders, games), race([simulator.has_play], games)
    print(
        f"Balda{' with diagonals' * simulator.variant.diagonals}, the {LIMIT} best: {own:.2f} ms against "
        f"{plain:.2f} ms by the plain walk, {plain / own:.1f} times faster (target 2); "
        f"whether a play is left: {asking * 1000:.0f} microseconds"
    )
    return plain / own >= 2


def costliest_review(simulator: Simulator) -> bool:
    """Beginners' games are the longest."""
    costs = []
    for positions in played(simulator, "beginner"):
        budget = Budget(10 * STEPS)
        for position in positions:
            simulator.search(budget).hints(position, 1)
        costs.append((10 * STEPS - budget.left, len(positions)))
    steps, turns = max(costs)
    print(f"The costliest {simulator.variant.kind} review: {steps:,} steps of {STEPS:,}, for {turns} turns")
    return steps <= STEPS


def served(lexicon_url: str, positions: list[Position]) -> bool:
    """A real game-api's CPU time for Erudit's hints, and its memory once it holds both games' indexes."""
    with (
        processes.RedisServer() as store,
        processes.game_api(store.url, lexicon_url) as api,
        processes.plain_session() as client,
    ):
        (worker,) = psutil.Process(api.pid).children()

        def ask(kind: str, **position: object) -> None:
            body = {"kind": kind, "position": position, "limit": LIMIT}
            client.post(f"{api.url}/v1/referee/hints", json=body).raise_for_status()

        ask("balda", board=["...", "кот", "..."])
        ask("erudit", board=positions[0].board, rack=positions[0].rack)
        before = sum(worker.cpu_times()[:2])
        for each in positions:
            ask("erudit", board=each.board, rack=each.rack, stars=[cell._asdict() for cell in each.stars])
        cpu = 1000 * (sum(worker.cpu_times()[:2]) - before) / len(positions)
        megabytes = worker.memory_info().rss / 1e6
    print(f"A request for Erudit's hints with the default options: {cpu:.1f} ms of the server's CPU")
    print(f"A worker with both indexes: {megabytes:.0f} MB (target under {MOST_MEGABYTES})")
    return megabytes < MOST_MEGABYTES


def read_words(path: Path) -> WordList:
    folded = map(fold, path.read_text(encoding="utf-8").split())
    words = sorted({word for word in folded if len(word) > 1 and not stray_character(word)})
    return WordList(words, [0.0] * len(words))


def read_positions(path: Path) -> list[Position]:
    lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [Position(tuple(line["board"]), rack=line["rack"]) for line in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--positions", type=Path, help="JSON lines with `board` and `rack`; times only Erudit"
    )
    parser.add_argument("--words", type=Path, help="a word on each line, in place of `standard`")
    arguments = parser.parse_args()
    with processes.lexicon_api() as lexicon:
        words = GameWords(
            read_words(arguments.words) if arguments.words else standard_words.fetch(lexicon.url)
        )
        print(f"{len(words.dictionary.words):,} words")
        if arguments.positions:
            sys.exit(not all(erudit(words, read_positions(arguments.positions))))
        positions = [position for game in played(Simulator(Erudit(), words)) for position in game]
        held = [*erudit(words, positions), served(lexicon.url, positions)]
    trie = plain_walk.build_trie(words.dictionary.words)
    gc.freeze()  # or collecting over the trie would be charged to whoever happens to run
    held += [balda(Simulator(Balda(diagonals=each), words), trie) for each in (False, True)]
    held += [costliest_review(Simulator(variant, words)) for variant in (Erudit(), Balda())]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
