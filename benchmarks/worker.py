"""How late a clock and a person's bot are behind 400 games of experts: `python -m benchmarks.worker`."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from tests.support import processes
from tests.support.contract import Client
from tests.support.playing import PAIR, PASS, RESIGN, Match

EXPERTS, GAMES, TRIES = [{"bot": "expert"}] * 7, 400, 12
LARGEST = {"target_score": 0, "premiums": ["." * 21] * 21, "tile_counts": dict.fromkeys("аеиост*", 60)}
# The games in the queue, and the address that makes them. The person is always at the second address.
FLOODS = {
    "experts alone, from the person's own address": ({"players": EXPERTS[:2]}, "192.0.2.2"),
    "seven experts on 21x21": ({"players": EXPERTS, "erudit": LARGEST}, "192.0.2.1"),
    "seven experts and a person, from the same address": ({"players": [*EXPERTS, PAIR[0]]}, "192.0.2.2"),
}


def seconds_between(earlier, later):
    return (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()


def client_at(service, address):
    client = Client(service.url, "game-api")
    client.headers["X-Forwarded-For"] = address
    return client


def bot_lateness(api):
    match = Match(api, players=[PAIR[0], {"bot": "hard"}])
    passed = match.move(0, PASS).json()["event"]
    return seconds_between(passed["at"], match.events(after=2, wait=30)[0]["at"])


def clock_lateness(api):
    match = Match(api, turn_seconds=5)
    late = seconds_between(match.created["game"]["deadline"], match.events(after=1, wait=30)[0]["at"])
    match.move(0, RESIGN)
    return late


def main():
    with processes.lexicon_api() as lexicon:
        for name, (rules, address) in FLOODS.items():
            with (
                processes.RedisServer() as redis,
                processes.game_api(redis.url, lexicon.url, "--trusted-proxies", 1) as service,
                processes.worker(redis.url, lexicon.url),
                ThreadPoolExecutor(1) as pool,
            ):
                person, other, flooder = (client_at(service, x) for x in ("192.0.2.2", "192.0.2.2", address))
                bot_lateness(person)  # the worker fetches its words
                for _ in range(GAMES):
                    Match(flooder, **{"erudit": {"target_score": 0}} | rules)
                clocks = pool.map(clock_lateness, [other] * 3)
                bots, clocks = [bot_lateness(person) for _ in range(TRIES)], list(clocks)
                queued = sum(redis.client.zcount(key, 0, "+inf") for key in redis.client.keys("*:bots"))
                print(
                    f"{name}: {queued} games still queued; at worst a clock is {max(clocks):.2f} s late, "
                    f"and a person's bot {max(bots):.2f} s (2 at most)"
                )


if __name__ == "__main__":
    main()
