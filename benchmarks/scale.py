"""Whether ten times the stored games costs more: `python -m benchmarks.scale`."""

import time
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace

from benchmarks.traffic import Cost, Rehearsal, cpu_seconds, repeated, replay
from slovesa_game.games import keys
from slovesa_game.games.queues import DueGames
from slovesa_game.games.store import GameStore
from slovesa_game.redis.connection import Connection
from tests.support import processes
from tests.support.playing import Match

SIZES = (10_000, 100_000)
ROUNDS, TICKS = 30, 200
A_DAY = 86_400


class Site:
    """A stack whose store holds so many games: half in the lobby, and half with a clock running."""

    def __init__(self, stack, lexicon, size):
        self.redis = stack.enter_context(processes.RedisServer("--appendonly", "yes"))
        self.service = stack.enter_context(processes.game_api(self.redis.url, lexicon.url))
        self.servers = [self.redis, self.service, lexicon]
        self.costs = defaultdict(Cost)
        self.connection = Connection(self.redis.url)
        store, api = GameStore(self.connection), self.service.client
        samples = [Match(api, players=[{"name": "Аня"}, {}], listed=True), Match(api, turn_seconds=A_DAY)]
        for table, (entry,) in (store.history(sample.id) for sample in samples):
            for age in range(size // 2):
                store.commit(
                    replace(table, id=keys.new_game_id(None), created_at=table.created_at - age), entry
                )

    def take_a_round(self, games):
        moves = [replay(self.service.client, game) for game in games]
        share, cpu = self.costs["Redis's part of a move"], cpu_seconds([self.redis])
        self.costs["a move"].measure(self.service.port, self.servers, moves)
        share.cpu += cpu_seconds([self.redis]) - cpu
        share.count = self.costs["a move"].count
        self.costs["a lobby page"].measure(self.service.port, self.servers, repeated("/v1/games", 150))

        # A tick is the worker's look for due games. It is made here, since a real worker mostly sleeps.
        tick, cpu = self.costs["a worker's tick"], cpu_seconds([self.redis]) + time.process_time()
        for _ in range(TICKS):
            DueGames(self.connection).overdue()
        tick.count += TICKS
        tick.cpu += cpu_seconds([self.redis]) + time.process_time() - cpu


def main():
    with ExitStack() as stack:
        lexicon = stack.enter_context(processes.lexicon_api())
        small, large = (Site(stack, lexicon, size) for size in SIZES)
        rehearsal = Rehearsal(small.service.client)
        games = [rehearsal.game(kind, seed) for kind in ("erudit", "balda") for seed in range(8)]
        for site in (small, large):
            site.take_a_round(games)  # to warm the caches
            site.costs.clear()
        for site in (small, large, large, small) * (ROUNDS // 2):
            site.take_a_round(games)
        print(f"With {SIZES[0]:,} and {SIZES[1]:,} games stored")
        for name, cost in small.costs.items():
            few, many = cost.cpu_ms, large.costs[name].cpu_ms
            print(f"{name}: {few:.2f} and {many:.2f} ms of CPU, {many / few - 1:+.0%} (a fifth at most)")


if __name__ == "__main__":
    main()
