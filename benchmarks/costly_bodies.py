"""The costliest request that a seeded search finds on each route, on Linux.

python -m benchmarks.costly_bodies [ROUNDS [SEED [OPERATION...]]]

ROUNDS is for each field of a route. A round swells one field or header of the document's example, or of the
costliest request so far. The winners are measured on a new process, whose memory has not grown yet.
"""

import copy
import json
import random
import re
import secrets
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path

import psutil

from slovesa_common.serving import MAX_BODY_BYTES
from tests.support import processes
from tests.support.contract import document
from tests.support.playing import PAIR

MAX_CPU_SECONDS, MAX_MEGABYTES, MAX_WAIT_SECONDS = 1, 50, 0.2
# Marks in falling order are the worst case of Unicode normalisation, and U+FDFA is its longest expansion.
TEXTS = ["я", " ", "\u0301\u0316", "\u0345\u0301\u0316\u0334", "\ufdfa", "\U0001f600"]
JUNK = [{}, [], 0, "", [[[[[[]]]]]], {"": {"": {"": {}}}}]
HEADER_PARTS = ["a,", "ru-RU;q=0.5,", '"a",', "0-1,", "1.1.1.1,", "a=b;", "\\", " ;"]
USUAL_HEADERS = ["Accept", "Authorization", "Content-Type", "Cookie", "Origin", "Range", "X-Forwarded-For"]


@dataclass
class Request:
    body: object = None
    headers: dict = field(default_factory=dict)
    changes: tuple = ()


@dataclass
class Cost:
    status: int
    cpu: float
    megabytes: float
    wait: float

    def shares(self):
        """Of each target. Only the wait is limited for a request that is accepted."""
        is_refused = self.status >= 400
        own = (self.cpu / MAX_CPU_SECONDS, self.megabytes / MAX_MEGABYTES)
        return (*(share * is_refused for share in own), self.wait / MAX_WAIT_SECONDS)


def encoded(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


class Generator:
    def __init__(self, service, operation, chance):
        self._schemas = document(service)["components"]["schemas"]
        self._chance = chance
        media = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
        self._schema = media.get("schema")
        self.example = Request(media.get("example", self._schema and self._plain(self._schema)))
        named = [each["name"] for each in operation["parameters"] if each["in"] == "header"]
        self._headers = [*named, *named, *USUAL_HEADERS]
        self.paths = list(self._walk(self._schema, ())) if self._schema else []

    def swell(self, request):
        request = copy.deepcopy(request)
        if self.paths and self._chance.random() < 0.9:
            path = self._chance.choice(self.paths)
            room = MAX_BODY_BYTES - len(encoded(request.body)) - 200
            request.body, how = self._swollen(self._schema, request.body, path, room)
            change = f"{'.'.join(path) or 'body'}: {how}"
        else:
            name, part = self._chance.choice(self._headers), self._chance.choice(HEADER_PARTS)
            request.headers = {name: [part * (8000 // len(part))] * self._chance.choice([1, 4, 90])}
            change = f"{name}: {len(request.headers[name])} of {part!r}"
        request.changes += (change,)
        return request

    def _resolved(self, schema):
        return self._schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def _walk(self, schema, path):
        schema = self._resolved(schema)
        if schema.get("type") in ("object", "array", "string"):
            yield path
        for name, inner in schema.get("properties", {}).items():
            yield from self._walk(inner, (*path, name))
        if "items" in schema:
            yield from self._walk(schema["items"], (*path, "*"))

    def _plain(self, schema):
        """A small value that is likely to be valid."""
        schema = self._resolved(schema)
        if "example" in schema:
            return schema["example"]
        if schema.get("type") == "object":
            return {name: self._plain(schema["properties"][name]) for name in schema.get("required", ())}
        return {"array": [], "string": "кот", "boolean": True}.get(schema.get("type"), 0)

    def _swollen(self, schema, value, path, room):
        """The value with what is at `path` made as large as fits, and a word on how."""
        schema = self._resolved(schema)
        if not path:
            return self._large(schema, room)
        if path[0] == "*":
            count = self._chance.choice(
                [1, schema.get("maxItems", 1000), min(schema.get("maxItems", 200), 200)]
            )
            first = value[0] if isinstance(value, list) and value else self._plain(schema["items"])
            room = room // count - len(encoded(first)) - 1
            item, how = self._swollen(schema["items"], first, path[1:], room)
            return [item] * count, f"{count} of {how}"
        value = value if isinstance(value, dict) else self._plain(schema)
        inner = schema["properties"][path[0]]
        old = value.get(path[0], self._plain(inner))
        new, how = self._swollen(inner, old, path[1:], room - len(path[0]) - 4)
        return value | {path[0]: new}, how

    def _large(self, schema, room):
        room = max(room, 0)
        if schema["type"] == "string":
            text = self._chance.choice(TEXTS)
            length = self._chance.choice([63, 255, room]) // len(text)
            count = min(length, max(room - 4, 0) // len(text.encode()))
            return "я" + text * count, f"{count} of {text!a}"
        if schema["type"] == "object" and self._chance.random() < 0.5:
            return self._plain(schema) | dict.fromkeys(map(str, range(room // 11)), 0), "unknown fields"
        is_plain = "items" in schema and self._chance.random() < 0.6
        item = self._plain(schema["items"]) if is_plain else self._chance.choice(JUNK)
        count = min(room // (len(encoded(item)) + 1), schema.get("maxItems", room))
        return [item] * count, f"{count} of {json.dumps(item)[:30]}"


class Target:
    """One operation, with the game or the user that it needs."""

    def __init__(self, service, path, method, operation):
        self.service, self.path, self.method = service, path, method.upper()
        self._schemes = {name for option in operation.get("security", ()) for name in option}

    def _address(self):
        values, headers = {"word": "kot", "id": "standard"}, {"X-API-Key": processes.API_KEY}
        post = lambda path, body: self.service.client.post(path, json=body, headers=headers).json()  # noqa: E731
        token = None
        if "/users" in self.path or any("user" in name.lower() for name in self._schemes):
            user = post("/v1/users", {"name": "Аня"})
            values["id"], token = user.get("user", user)["id"], user["token"]
        if self.path.startswith("/v1/games/{id}"):
            players = [PAIR[0], {}] if self.path.endswith("/players") else PAIR
            new = {"kind": "erudit", "players": players, "first_seat": 0, "listed": {} in players}
            seating = post("/v1/games", new)
            values["id"] = seating["game"]["id"]
            token = seating["seats"][0]["token"] if "seatToken" in self._schemes else token
        if token and self._schemes:
            headers["Authorization"] = f"Bearer {token}"
        return re.sub(r"\{(\w+)\}", lambda name: values.get(name[1], "0"), self.path), headers

    def measure(self, request):
        path, headers = self._address()
        body = b"" if request.body is None else encoded(request.body)
        headers |= {"Content-Length": len(body), "Idempotency-Key": secrets.token_hex(12)}
        (worker,) = psutil.Process(self.service.pid).children()
        Path(f"/proc/{worker.pid}/clear_refs").write_text("5")  # resets the peak
        memory, cpu, is_done = worker.memory_info().rss, sum(worker.cpu_times()[:2]), threading.Event()
        with ThreadPoolExecutor(1) as pool:
            wait = pool.submit(self._longest_wait, is_done)
            connection = HTTPConnection("127.0.0.1", self.service.port, timeout=5)
            try:
                connection.putrequest(self.method, path)
                for name, lines in (
                    {name: [each] for name, each in headers.items()} | request.headers
                ).items():
                    for line in lines:
                        connection.putheader(name, line)
                connection.endheaders(body)
                status = connection.getresponse().status
            except OSError:
                status = 599
            finally:
                connection.close()
                is_done.set()
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{worker.pid}/status").read_text())[1]
            cpu = sum(worker.cpu_times()[:2]) - cpu
        if status == 599:
            self.restart()
        return Cost(status, cpu, (int(peak) * 1024 - memory) / 1e6, wait.result())

    def restart(self):
        self.service.kill()
        self.service.start()

    def _longest_wait(self, is_done):
        longest = 0
        while not is_done.wait(0.02):
            began, probe = time.monotonic(), HTTPConnection("127.0.0.1", self.service.port, timeout=5)
            with suppress(OSError):
                probe.request("GET", "/healthz")
                probe.getresponse().read()
            probe.close()
            longest = max(longest, time.monotonic() - began)
        return longest


def search(target, generator, rounds, chance):
    """The worst cost found, and its request."""
    tried = [(target.measure(generator.example), generator.example)]
    for _ in range(rounds * (len(generator.paths) + 3)):
        _, costliest = max(tried, key=lambda each: each[0].cpu)
        request = generator.swell(costliest if chance.random() < 0.3 else generator.example)
        if len(encoded(request.body)) <= MAX_BODY_BYTES:
            tried.append((target.measure(request), request))
    winners = [max(tried, key=lambda each, n=n: each[0].shares()[n])[1] for n in range(3)]
    results = []
    for request in {each.changes: each for each in winners}.values():
        target.restart()
        target.measure(generator.example)
        results.append((target.measure(request), request))
    return max(results, key=lambda each: max(each[0].shares()))


def main(rounds=6, seed=1, *chosen):
    missed = 0
    with (
        processes.RedisServer() as redis,
        processes.lexicon_api() as lexicon,
        processes.game_api(redis.url, lexicon.url) as game,
    ):
        print(f"{'operation':20} status  CPU, s    MB  wait, s  request")
        for name, service in {"game-api": game, "lexicon-api": lexicon}.items():
            for path, method, operation in operations(name, chosen):
                chance = random.Random(f"{seed} {operation['operationId']}")
                target = Target(service, path, method, operation)
                cost, request = search(target, Generator(name, operation, chance), int(rounds), chance)
                is_missed = max(cost.shares()) > 1 or cost.status >= 500
                missed += is_missed
                print(
                    f"{operation['operationId']:20} {cost.status:6} {cost.cpu:7.2f} "
                    f"{cost.megabytes:5.0f} {cost.wait:8.2f}  "
                    f"{'MISSED ' * is_missed}{'; '.join(request.changes)}",
                    flush=True,
                )
    sys.exit(f"{missed} operations missed a target." if missed else 0)


def operations(service, chosen):
    """Those that are named, or else all that take a body or a header of their own."""
    for path, methods in document(service)["paths"].items():
        for method, operation in methods.items():
            if method != "parameters":
                headers = [each for each in operation["parameters"] if each["in"] == "header"]
                takes_input = "requestBody" in operation or len(headers) > 1
                if operation["operationId"] in chosen if chosen else takes_input:
                    yield path, method, operation


if __name__ == "__main__":
    main(*sys.argv[1:])
