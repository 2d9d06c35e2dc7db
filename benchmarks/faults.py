"""The long fault test: `python -m benchmarks.faults [MOVES [FAULTS [SEED]]]`."""

import sys
import time

from tests.support.storm import Storm


def main(moves=20_000, faults=100, seed=1):
    began = time.monotonic()
    with Storm(seed) as storm:
        storm.run(tables=8, faults=faults, moves=moves)
        events = storm.audit()
    print(f"{len(storm.diaries)} games, {storm.moves} acknowledged moves, {time.monotonic() - began:.0f} s")
    print(f"{storm.faults.total()} faults:", dict(storm.faults))
    print(f"{events.total()} events:", dict(events))
    print("Every move is there once, every stream is whole, every record is legal, and nobody lost on time.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
