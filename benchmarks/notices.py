"""What feeds, webhooks and pairing cost, and how soon they come: `python -m benchmarks.notices`."""

import socket
import time
from contextlib import ExitStack
from statistics import median, quantiles

from benchmarks.traffic import Cost, GameWriter, cpu_seconds, drain, replay
from tests.support import processes
from tests.support.contents import memory_of
from tests.support.playing import PAIR, PASS, RESIGN, Match
from tests.support.receiver import Receiver
from tests.support.users import Backend, User

MOVES, FEEDS = 300, 2000


def report(name, seconds, most):
    milliseconds = [1000 * each for each in seconds]
    p50, p99 = median(milliseconds), quantiles(milliseconds, n=100, method="inclusive")[98]
    print(f"{name}: p50 {p50:.0f} ms, p99 {p99:.0f} ms ({most} at most)")


def notice_delays(api, receiver):
    backend, feed, hook = Backend(api), [], []
    for number in range(MOVES // 5):
        match = Match(api)
        time.sleep(0.3)
        cursor = backend.now()
        for turn in range(5):
            time.sleep((number * 5 + turn) % 11 / 100)  # at every phase of the worker's loop
            began = time.perf_counter()
            match.move(turn % 2, PASS)
            page = backend.get("/v1/admin/events", cursor=cursor, wait=5).json()
            feed.append(time.perf_counter() - began)
            while page["notices"][-1]["id"] not in receiver.accepted:
                time.sleep(0.002)
            hook.append(time.perf_counter() - began)
            cursor = page["next_cursor"]
    report("From sending a move to its notice in a feed", feed, 250)
    report("From sending a move to its webhook", hook, 250)


def pairing_delays(api):
    delays = []
    for number in range(40):
        first, second = User(api), User(api)
        first.post("/v1/seeks", {"kind": "erudit"})
        time.sleep(number % 7 / 20)
        began = time.perf_counter()
        seek = second.post("/v1/seeks", {"kind": "erudit"}).json()
        assert second.get(f"/v1/seeks/{seek['id']}", wait=5).json()["status"] == "matched"
        delays.append(time.perf_counter() - began)
    report("From the second seek to its game", delays, 1000)


def keeping_up(service, worker, redis):
    """One process commits as fast as it can. Each move has two users' feeds, the backend's and a webhook."""
    api, cost = service.client, Cost()
    writer = GameWriter(api)
    games = [writer.game(kind, seed) for kind in ("erudit", "balda") for seed in range(16)] * 6
    conversations = [replay(api, game, [User(api), User(api)]) for game in games]
    drain(redis.client)
    cpu = cpu_seconds([worker])
    cost.measure(service.port, [service], conversations)
    ended = time.perf_counter()
    drain(redis.client)
    outbox = time.perf_counter() - ended
    processes.wait_for(lambda: not redis.client.zcount("{webhooks}:due", 0, "+inf"), "the webhooks")
    print(
        f"{cost.count} moves at {cost.rate:.0f} a second: the outbox is empty {outbox:.2f} s after the last, "
        f"and the webhooks are sent after {time.perf_counter() - ended:.2f} s. "
        f"The worker took {(cpu_seconds([worker]) - cpu) / cost.cpu:.2f} of game-api's CPU (1 at most)"
    )


def sizes(api, redis):
    feed = "{feed}:notices"
    print(f"A kept notice: {redis.memory_usage(feed, samples=0) / redis.zcard(feed):.0f} bytes (200 at most)")
    user = User(api)
    before = redis.info("memory")["used_memory"]
    for _ in range(1000):
        User(api)
    print(f"A guest: {(redis.info('memory')['used_memory'] - before) / 1000:.0f} bytes (1,000 at most)")
    for _ in range(10):
        match = user.start(PAIR[1], kind="erudit")
        for _ in range(9):
            match.take_turn()
        match.move(0, RESIGN)
    drain(redis)
    print(f"A user with ten games and a hundred notices: {memory_of(redis, user.id) / 1000:.1f} KB")


def waiting_feeds(stack, service, redis):
    users = [User(service.client) for _ in range(FEEDS)]
    before = redis.info()["connected_clients"]
    for user in users:
        line = stack.enter_context(socket.create_connection(("127.0.0.1", service.port)))
        head = f"GET /v1/me/events?wait=30 HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {user.token}\r\n\r\n"
        line.sendall(head.encode())
    metrics = f"slovesa_open_streams {FEEDS}.0"
    processes.wait_for(lambda: metrics in service.client.get("/metrics").text, "the feeds", 25)
    print(f"{FEEDS} waiting feeds: {redis.info()['connected_clients'] - before} more Redis connections")


def main():
    processes.allow_files(2 * FEEDS)
    with ExitStack() as stack:
        receiver = stack.enter_context(Receiver(keeps_payloads=False))
        redis, lexicon = map(stack.enter_context, (processes.durable_redis(), processes.lexicon_api()))
        service = stack.enter_context(processes.game_api(redis.url, lexicon.url))
        worker = stack.enter_context(processes.worker(redis.url, lexicon.url, *receiver.flags))
        notice_delays(service.client, receiver)
        pairing_delays(service.client)
        keeping_up(service, worker, redis)
        sizes(service.client, redis.client)
        waiting_feeds(stack, service, redis.client)


if __name__ == "__main__":
    main()
