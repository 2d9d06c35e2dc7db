"""One address takes all that the limits allow, and another plays: `python -m benchmarks.fair_shares`."""

import json
import socket
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException

from benchmarks.worker import EXPERTS, LARGEST
from tests.support import processes
from tests.support.playing import PAIR, Match, bearer, streamed_events

GREEDY = ("127.0.0.2", 0)
STREAMS, SILENT, SEARCHERS, SECONDS = 5000, 6000, 40, 30
OWN_WORDS = [f"{n:020b}".translate(str.maketrans("01", "аб")) for n in range(2000)]


class Greedy:
    def __init__(self, port):
        self.port, self.statuses, self.is_done = port, Counter(), threading.Event()

    def ask(self, method, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, 60, GREEDY)) as connection:
            connection.request(method, path, body and json.dumps(body), headers or {})
            answer = connection.getresponse()
            self.statuses[answer.status] += 1
            return json.loads(answer.read())

    def seats(self, **rules):
        created = self.ask("POST", "/v1/games", {"kind": "erudit", "players": PAIR * 4} | rules)
        return [(f"/v1/games/{created['game']['id']}", each["token"]) for each in created["seats"]]

    def connect(self, stack, request=""):
        line = stack.enter_context(socket.create_connection(("127.0.0.1", self.port), 60, GREEDY))
        line.sendall(request.encode())
        return line

    def keep_asking(self, *request):
        while not self.is_done.is_set():
            with suppress(OSError, HTTPException):
                if self.ask(*request).get("code") == "rate_limited":
                    time.sleep(0.2)


def time_a_game(api, timings):
    def timed(name, call):
        began = time.perf_counter()
        result = call()
        timings[name].append(time.perf_counter() - began)
        return result

    match = timed("creating", lambda: Match(api, players=[PAIR[0], {"bot": "easy"}]))
    stream = streamed_events(match.stream())
    timed("opening a stream", lambda: next(stream))
    move = timed("a hint", lambda: match.best_move(0))
    assert timed("a move", lambda: match.move(0, move)).ok
    timed("following it, and the bot's reply", lambda: [next(stream), next(stream)])
    stream.close()


def main():
    processes.allow_files(STREAMS + SILENT + 1000)
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        service = stack.enter_context(processes.serve(folder, "--rate-limit", "on"))
        greedy, timings = Greedy(service.port), defaultdict(list)
        time_a_game(service.client, defaultdict(list))  # the processes fetch their words

        stars = {"tile_counts": {"*": 500}}
        seats = [seat for _ in range(SEARCHERS // 8) for seat in greedy.seats(erudit=stars)]
        for _ in range(100):
            greedy.seats(players=EXPERTS, erudit=LARGEST)
            greedy.seats(players=[PAIR[0], {}], listed=True, extra_words=OWN_WORDS)
        for number in range(STREAMS):
            url, token = seats[number % 8]
            head = f"GET {url}/stream?after=1 HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n\r\n"
            greedy.statuses[f"stream {greedy.connect(stack, head).recv(12)[-3:].decode()}"] += 1
        for _ in range(SILENT):
            greedy.connect(stack)

        large = {"kind": "erudit", "players": [PAIR[0], {}], "listed": True, "extra_words": OWN_WORDS}
        requests = [("GET", f"{url}/hints?limit=1000", None, bearer(token)) for url, token in seats]
        requests += [("POST", "/v1/games", large), ("GET", "/v1/games?limit=100")] * 2
        with ThreadPoolExecutor(len(requests)) as pool:
            for request in requests:
                pool.submit(greedy.keep_asking, *request)
            try:
                end = time.monotonic() + SECONDS
                while time.monotonic() < end:
                    time_a_game(service.client, timings)
                    service.client.close()  # the next game needs a new connection
            finally:
                greedy.is_done.set()
    print("The greedy address got:", dict(greedy.statuses))
    for name, seconds in timings.items():
        print(f"The other, {name}: {max(seconds):.2f} s at worst in {len(seconds)} (2 at most)")


if __name__ == "__main__":
    main()
