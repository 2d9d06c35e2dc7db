"""Many games played at once by clients that retry, while real processes are killed and replies are lost."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

import requests

from tests.support import processes
from tests.support.contract import Client
from tests.support.playing import PASS, bearer, fresh_key, streamed_events
from tests.support.relay import A_COMMIT, Relay

TURN_SECONDS = 8
PATIENCE_SECONDS = 120
KILLS = ("replica 0", "replica 1", "worker 0", "worker 1", "lexicon", "redis", "both replicas")
FAULTS = (*KILLS, "reply to a client", "reply from redis")


@dataclass
class Diary:
    """What one game's players were told."""

    url: str
    humans: set
    acknowledged: list = field(default_factory=list)
    streamed: list = field(default_factory=list)


class Storm(ExitStack):
    """`command` is the `slovesa` that game-api and the workers run."""

    def __init__(self, seed, command=processes.SLOVESA):
        super().__init__()
        self.random = random.Random(seed)
        self.command = command
        self.diaries, self.faults = [], Counter()
        self._is_over, self._is_lost = threading.Event(), threading.Event()
        self._players_away = False

    def __enter__(self):
        with ExitStack() as stack:
            redis = stack.enter_context(processes.durable_redis())
            lexicon = stack.enter_context(processes.lexicon_api())
            self.redis_relay = stack.enter_context(Relay(redis.port))
            self.parts = {"redis": redis, "lexicon": lexicon}
            redis_url = f"redis://127.0.0.1:{self.redis_relay.port}"
            for name, make in (("replica", processes.game_api), ("worker", processes.worker)):
                for number in range(2):
                    part = make(redis_url, lexicon.url)
                    part.command[: len(processes.SLOVESA)] = self.command
                    self.parts[f"{name} {number}"] = stack.enter_context(part)
            self.relays = [stack.enter_context(Relay(self.parts[f"replica {n}"].port)) for n in range(2)]
            self.push(stack.pop_all())
        return self

    @property
    def moves(self):
        return sum(len(diary.acknowledged) for diary in self.diaries)

    def run(self, tables, faults, moves=0, kinds_of_fault=FAULTS):
        """Play until there have been so many faults and moves, and then finish every game."""
        with ThreadPoolExecutor(tables) as pool:
            playing = [pool.submit(self._keep_playing, self.random.random()) for _ in range(tables)]
            try:
                deck = []
                while self.faults.total() < faults or self.moves < moves:
                    before = self.moves + self.random.randint(5, 5 + 2 * moves // max(faults, 1))
                    processes.wait_for(
                        lambda n=before: self.moves >= n or self._is_lost.is_set(), "moves", 300
                    )
                    if self._is_lost.is_set():
                        break
                    deck = deck or self.random.sample(kinds_of_fault, len(kinds_of_fault))
                    self._strike(deck.pop())
            finally:
                self._is_over.set()
            for table in playing:
                table.result()

    def _strike(self, fault):
        self.faults[fault] += 1
        if fault == "reply to a client":
            self.random.choice(self.relays).lose_reply_to(b"POST /v1/games")
        elif fault == "reply from redis":
            self.redis_relay.lose_reply_to(A_COMMIT)
        elif fault == "both replicas":
            self._outlast_a_turn()
        else:
            self._kill([fault], self.random.uniform(0, 1))

    def _kill(self, names, seconds):
        for name in names:
            self.parts[name].kill()
        time.sleep(seconds)
        for name in names:
            self.parts[name].start()

    def _outlast_a_turn(self):
        """The players come back only after a worker has judged a clock that ran out in the outage."""

        def judged():
            return sum(e["type"] in ("clock", "timeout") for diary in self.diaries for e in diary.streamed)

        before, self._players_away = judged(), True
        try:
            self._kill(KILLS[:2], TURN_SECONDS + 1)
            processes.wait_for(lambda: judged() > before, "a clock to be judged")
        finally:
            self._players_away = False

    def _keep_playing(self, seed):
        chance = random.Random(seed)
        try:
            while not self._is_over.is_set():
                self._play(chance)
        except BaseException:
            self._is_lost.set()
            raise

    def _clients(self):
        return [Client(f"http://127.0.0.1:{relay.port}", "game-api") for relay in self.relays]

    def _play(self, chance):
        clients = self._clients()

        def call(method, url, token=None, **options):
            """The same request, key and all, until some replica gives a definite answer."""
            headers = fresh_key() | (bearer(token) if token else {})

            def attempt():
                if self._players_away:
                    return None
                with suppress(requests.RequestException):
                    answer = chance.choice(clients).request(method, url, headers=headers, **options)
                    return [answer] if answer.status_code != 503 else None

            return processes.wait_for(attempt, url, PATIENCE_SECONDS)[0].json()

        players = [{"name": "Аня"}, {}, *[{"bot": "easy"}] * (chance.random() < 0.5)]
        rules = {"kind": chance.choice(["erudit", "balda"]), "turn_seconds": TURN_SECONDS}
        created = call("POST", "/v1/games", json=rules | {"players": players, "seed": chance.getrandbits(32)})
        diary = Diary(f"/v1/games/{created['game']['id']}", humans={0, 1})
        self.diaries.append(diary)
        follower = threading.Thread(target=self._follow, args=(diary,), daemon=True)
        follower.start()
        joined = call("POST", f"{diary.url}/players", json={"name": "Боря", "invite": created["invite"]})
        tokens, game = (
            {each["seat"]: each["token"] for each in created["seats"] + joined["seats"]},
            joined["game"],
        )

        while game["status"] == "active":
            if token := tokens.get(game["turn"]):
                hints = call("GET", f"{diary.url}/hints?limit=3", token).get("hints")
                move = chance.choice(hints)["move"] if hints and chance.random() < 0.9 else PASS
                made = call(
                    "POST", f"{diary.url}/moves", token, json=move | {"expected_version": game["version"]}
                )
                assert "event" in made or made["code"] == "stale_version", made  # a clock event came first
                diary.acknowledged += [made["event"]] if "event" in made else []
            else:
                call("GET", f"{diary.url}/events?after={game['version']}&wait=5")
            game = call("GET", diary.url)
        follower.join(PATIENCE_SECONDS)

    def _follow(self, diary):
        clients = self._clients()
        while (
            not (diary.streamed and diary.streamed[-1]["status"] == "finished") and not self._is_lost.is_set()
        ):
            last = {"Last-Event-ID": str(diary.streamed[-1]["version"] if diary.streamed else 0)}
            with suppress(requests.RequestException):
                answer = random.choice(clients).get(f"{diary.url}/stream", headers=last, stream=True)
                if answer.status_code == 204:
                    return
                for event in streamed_events(answer) if answer.ok else ():
                    diary.streamed.append(event)
            time.sleep(0.05)

    def audit(self):
        """Check every promise, and count the events by type."""
        api, counts = self.parts["replica 0"].client, Counter()
        assert len(self.parts["redis"].client.keys("{p*}:game:*")) == len(self.diaries), (
            "a game was made twice"
        )
        for diary in self.diaries:
            events = api.get(f"{diary.url}/events").json()["events"]
            counts.update(event["type"] for event in events)
            versions = [event["version"] for event in events]
            assert versions == list(range(1, len(events) + 1)), "an event was stored twice"
            by_people = [e for e in events if e["seat"] in diary.humans and e["type"] in ("play", "pass")]
            assert by_people == diary.acknowledged, "a move was lost, or made without being acknowledged"
            assert diary.streamed == events, "a stream missed or repeated an event"
            verdict = api.post("/v1/referee/game", json=api.get(f"{diary.url}/record").json()).json()
            assert verdict["legal"], verdict
        assert not counts["timeout"], "somebody lost on time"
        return counts
