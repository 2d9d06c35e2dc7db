"""What following a game costs: `python -m benchmarks.streams`."""

import resource
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median, quantiles

import psutil

from benchmarks.traffic import drain
from tests.support import processes
from tests.support.playing import PAIR, PASS, Match, bearer, streamed_events

STREAMS, MOVES = 2000, 600


def open_idle_streams(stack, service, redis):
    (worker,) = psutil.Process(service.pid).children()
    matches = [Match(service.client) for _ in range(STREAMS)]
    memory, connections = worker.memory_info().rss, redis.client.info()["connected_clients"]
    for match in matches:
        line = stack.enter_context(socket.create_connection(("127.0.0.1", service.port)))
        line.sendall(f"GET {match.url}/stream?after=1 HTTP/1.1\r\nHost: here\r\n\r\n".encode())
        assert line.recv(12) == b"HTTP/1.1 200"
    cpu = sum(worker.cpu_times()[:2])
    time.sleep(30)  # two heartbeats
    print(
        f"{STREAMS} idle streams: {(worker.memory_info().rss - memory) / 1e6:.0f} MB more (60 at most), "
        f"{redis.client.info()['connected_clients'] - connections} more Redis connections, "
        f"{(sum(worker.cpu_times()[:2]) - cpu) / 30:.1%} of a core"
    )


def delays(service):
    """From sending a move to reading its event on a stream, in milliseconds."""
    with processes.plain_session() as player:
        for _ in range(MOVES // 6):
            match = Match(service.client)
            stream = streamed_events(match.stream())
            next(stream)
            for turn in range(6):
                began = time.perf_counter()
                url, token = f"{service.url}{match.url}/moves", bearer(match.tokens[turn % 2])
                player.post(url, json=PASS, headers=token).raise_for_status()
                next(stream)
                yield 1000 * (time.perf_counter() - began)
            stream.close()


def keep_asking_for_hints(service, board, is_done):
    question = {"kind": "erudit", "position": {"board": board, "rack": "аеокр**"}, "limit": 100}
    with processes.plain_session() as session:
        while not is_done.is_set():
            session.post(f"{service.url}/v1/referee/hints", json=question).raise_for_status()


def report(name, milliseconds):
    p50, p99 = median(milliseconds), quantiles(milliseconds, n=100)[98]
    print(f"From a move to its event, {name}: p50 {p50:.1f} ms, p99 {p99:.1f} ms (100 at most)")


def stored_sizes(api, redis):
    for name, rules in {
        "Erudit": {},
        "Erudit to the last tile": {"erudit": {"target_score": 0, "one_line": True}},
        "Erudit to the last tile, for four": {
            "erudit": {"target_score": 0, "one_line": True},
            "players": PAIR * 2,
        },
        "Erudit between beginners": {"players": [{"bot": "beginner"}] * 2},
        "Balda": {"kind": "balda"},
    }.items():
        sizes = []
        for seed in range(5):
            match = Match(api, seed=seed, **rules)
            match.play_out()
            drain(redis.client)
            names = redis.client.keys(f"*:{match.id}")
            sizes.append(sum(redis.client.memory_usage(each, samples=0) for each in names))
        print(f"{name}, finished: {max(sizes) / 1000:.1f} KB in Redis, the largest of five")


def main():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * STREAMS), most))
    with ExitStack() as stack:
        redis = stack.enter_context(processes.durable_redis())
        lexicon = stack.enter_context(processes.lexicon_api())
        service = stack.enter_context(processes.game_api(redis.url, lexicon.url))
        with processes.worker(redis.url, lexicon.url):
            stored_sizes(service.client, redis)
        board = Match(service.client, seed=1).play_out()["board"]
        open_idle_streams(stack, service, redis)
        report("beside those streams", list(delays(service)))
        is_done = threading.Event()
        with ThreadPoolExecutor() as pool:
            askers = [pool.submit(keep_asking_for_hints, service, board, is_done) for _ in range(4)]
            try:
                report("while four clients ask for hints without a pause", list(delays(service)))
            finally:
                is_done.set()
            for asker in askers:
                asker.result()


if __name__ == "__main__":
    main()
