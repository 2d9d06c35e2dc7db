"""What a move costs, beside a health check in the same run: `python -m benchmarks.load`."""

import re
import tempfile
from collections import defaultdict

from benchmarks.traffic import Cost, Rehearsal, repeated, replay
from tests.support import processes
from tests.support.playing import Match, bearer

ROUNDS, GAMES_A_ROUND = 8, 16
KINDS = ("erudit", "balda")
# The limiter counts every request, and refuses none.
LIMITS = {"on": 100_000_000, "off": "off"}


def lexicon_calls(api):
    return float(re.search(r'calls_total\{outcome="answered"} (.*)', api.get("/metrics").text)[1])


def measure(service, rounds):
    api, costs = service.client, defaultdict(Cost)
    still = Match(api, kind="balda")
    unchanged = bearer(still.tokens[0]) | {"If-None-Match": still.get(seat=0).headers["ETag"]}

    def send(name, conversations):
        costs[name].measure(service.port, [service], conversations)

    for games_of in rounds:
        send("/healthz", repeated("/healthz", 3000))
        send("an unchanged game (304)", repeated(still.url, 2000, unchanged, 304))
        for kind, games in games_of.items():
            first, again = ([replay(api, game) for game in games] for _ in range(2))
            before = lexicon_calls(api)
            send(f"{kind}, new words", first)
            assert lexicon_calls(api) - before >= sum(map(len, first)), "a play had no new word"
            send(f"{kind}, words seen before", again)
    return costs


def report(costs):
    print(
        f"{'':28}{'requests':>9}{'a second':>9}{'p50 ms':>8}{'p99 ms':>8}{'CPU ms':>8}{'health checks':>15}"
    )
    for name, cost in costs.items():
        print(
            f"{name:28}{cost.count:9}{cost.rate:9.0f}{cost.percentile_ms(50):8.1f}"
            f"{cost.percentile_ms(99):8.1f}{cost.cpu_ms:8.2f}{cost.cpu_ms / costs['/healthz'].cpu_ms:15.1f}"
        )


def main():
    with tempfile.TemporaryDirectory() as folder:
        with processes.serve(folder) as service:
            rehearsal, seeds = Rehearsal(service.client), range(ROUNDS * GAMES_A_ROUND)
            rounds = [
                {kind: [rehearsal.game(kind, seed) for seed in seeds[n::ROUNDS]] for kind in KINDS}
                for n in range(ROUNDS)
            ]
        for name, limit in LIMITS.items():
            with processes.serve(folder, "--rate-limit", limit) as service:
                print(f"\nRate limits {name}")
                report(measure(service, rounds))


if __name__ == "__main__":
    main()
