"""lexicon-api's speed and memory, each figure beside its yardstick from the same run.

python -m benchmarks.lexicon
"""

import itertools
import random
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import psutil

from slovesa_common.letters import ALPHABET
from slovesa_lexicon.lexicon import Lexicon
from slovesa_lexicon.settings import Settings
from tests.support.processes import lexicon_api, plain_session

SEARCHES = [
    {},
    {"pattern": "." * 8},
    {"prefix": "п"},
    {"letters": "аеокрст"},
    {"letters": "аеокр**"},
    {"letters": "*" * 64},
    {"letters": ALPHABET + "*" * 32, "pattern": "п" + "." * 10},
]
# Run in a new process: its CPU time and its growth in peak memory are those of the loading alone.
LOAD = """
import pathlib, sys, time
from slovesa_lexicon.dictionary import Dictionary
from slovesa_lexicon.files.reader import read_words
def peak():
    return int(pathlib.Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
memory, cpu = peak(), time.process_time()
Dictionary(read_words(pathlib.Path(sys.argv[1])).entries.values(), [], None, None)
print(time.process_time() - cpu, (peak() - memory) / 1024)
"""


def best(action, repeat=15):
    return min(timeit.repeat(action, number=1, repeat=repeat))


def service(words):
    began = time.perf_counter()
    with lexicon_api() as running, plain_session() as client:
        print(f"A warm start: {time.perf_counter() - began:.1f} s, rebuilt: {'Building' in running.log()}")
        url = f"{running.url}/v1/dictionaries/standard"

        def validate(batch):
            client.post(f"{url}/validations", json={"words": batch}).raise_for_status()

        def search(query):
            return best(lambda: client.get(f"{url}/words", params=query | {"limit": 1000}).raise_for_status())

        ratio = max(map(search, SEARCHES)) / best(lambda: validate(words))
        print(
            f"The slowest search costs {ratio:.2f} of a validation of 1,000 playable words (under 1 wanted)"
        )
        for word in words:
            client.get(f"{url}/words/{word}").raise_for_status()
        validate([word + "ами" for word in words])
        client.get(f"{url}/export").raise_for_status()
        (worker,) = psutil.Process(running.pid).children()
        print(f"A worker's resident memory after that: {worker.memory_info().rss / 1e6:.0f} MB (150 at most)")


def loading(words):
    def cost(count):
        pairs = itertools.islice(itertools.product(ALPHABET, words), count)
        lines = [f"{word}{letter}\t{number * 7919 % 1000}\n" for number, (letter, word) in enumerate(pairs)]
        random.Random(1).shuffle(lines)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "words.txt")
            path.write_text("".join(lines), encoding="utf-8")
            runs = [subprocess.check_output([sys.executable, "-c", LOAD, path]).split() for _ in range(3)]
        return min(tuple(map(float, run)) for run in runs)

    (small_cpu, small_memory), (cpu, memory) = cost(75_000), cost(750_000)
    print(
        f"750,000 words load in {cpu:.1f} s of CPU and {memory:.0f} MiB: {cpu / small_cpu:.1f} and "
        f"{memory / small_memory:.1f} times the cost of 75,000 (15 at most)"
    )


def main():
    standard = Lexicon(Settings()).dictionaries["standard"]
    words = standard.export.decode().split()[::2]
    sample = random.Random(1).sample(words, 1000)
    service(sample)
    loading(words)


if __name__ == "__main__":
    main()
