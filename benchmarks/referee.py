"""What checking a record costs, with a bag and with ten times the moves: `python -m benchmarks.referee`."""

import json
from collections import defaultdict

from benchmarks.traffic import Cost
from tests.support import processes
from tests.support.playing import PAIR, PASS

ROUNDS = 6


def dealt_game(api, seed, turns, **erudit):
    """A record of a bot's plays for two seats, to the game's end or for so many turns."""
    rules = {"kind": "erudit", "erudit": erudit}
    bag = api.post("/v1/referee/deal", json=rules | {"seats": 2, "seed": seed}).json()["bag"]
    record = rules | {"players": PAIR, "first_seat": 0, "bag": bag, "moves": []}
    racks, rest = [list(bag[:7]), list(bag[7:14])], list(bag[14:])
    while (verdict := api.post("/v1/referee/game", json=record).json())["status"] == "active":
        if (turn := len(record["moves"])) == turns:
            break
        rack = racks[turn % 2]
        question = {
            "position": {"board": verdict["board"], "rack": "".join(rack)},
            "bot": "medium",
            "seed": turn,
        }
        move = api.post("/v1/referee/bot-move", json=rules | question).json()["move"] if rack else PASS
        record["moves"].append({"seat": turn % 2, "move": move, "rack": "".join(rack)})
        for tile in move.get("tiles", ()):
            rack.remove("*" if tile["star"] else tile["letter"])
            rack += [rest.pop(0)] if rest else []
    assert verdict["legal"], verdict
    return record


def main():
    with (
        processes.RedisServer() as redis,
        processes.lexicon_api() as lexicon,
        processes.game_api(redis.url, lexicon.url) as service,
    ):
        usual = [dealt_game(service.client, seed, None) for seed in range(8)]
        large = {
            "target_score": 0,
            "premiums": ["." * 21] * 21,
            "tile_counts": dict.fromkeys("аеиоклнрст", 40),
        }
        long = [dealt_game(service.client, seed, 50, **large) for seed in range(4)]
        assert {len(each["moves"]) for each in long} == {50}, "a game ended early"
        cases = {
            "with a bag": usual,
            "without": [each | {"bag": None} for each in usual],
            "50 moves": long,
            "5 moves": [each | {"moves": each["moves"][:5]} for each in long],
        }
        costs = defaultdict(Cost)
        for _ in range(ROUNDS):
            for name, records in cases.items():
                requests = [
                    [("POST", "/v1/referee/game", json.dumps(each).encode(), {}, 200)] for each in records
                ]
                costs[name].measure(service.port, [service, lexicon], requests * 8)
    for first, second, most in (("with a bag", "without", 1.2), ("50 moves", "5 moves", 12)):
        one, other = costs[first].cpu_ms, costs[second].cpu_ms
        print(f"{first} {one:.1f} ms, {second} {other:.1f} ms: {one / other:.2f} times ({most} at most)")


if __name__ == "__main__":
    main()
