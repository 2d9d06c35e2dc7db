"""Playing through the public API, as a client would."""

import json
import secrets

PASS, RESIGN = {"type": "pass"}, {"type": "resign"}
PAIR = [{"name": "Аня"}, {"name": "Боря"}]
# With this set every rack can spell the words of the tests.
ONLY_A_AND_D = {"tile_counts": dict.fromkeys("бвгежзийклмнопрстуфхцчшщъыьэюя*", 0) | {"а": 8, "д": 8}}
BALDA = {"kind": "balda", "balda": {"start_word": "балда"}}
BALL = {"type": "play", "tiles": [{"row": 1, "col": 2, "letter": "л"}], "word": "балл"}
NONSENSE = {"type": "play", "tiles": [{"row": 3, "col": 0, "letter": "ъ"}], "word": "ъбал"}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def fresh_key():
    return {"Idempotency-Key": secrets.token_hex(12)}


def across(word, row=7, col=7):
    tiles = [{"row": row, "col": col + n, "letter": letter} for n, letter in enumerate(word)]
    return {"type": "play", "tiles": tiles}


def problem(answer):
    return answer.status_code, answer.json()["code"]


def faulty_fields(answer):
    assert problem(answer) == (422, "invalid_request")
    return [error["field"] for error in answer.json()["errors"]]


class Match:
    """A game that this client created: by default Erudit for two, seat 0 first."""

    def __init__(self, api, **fields):
        answer = api.post("/v1/games", json={"kind": "erudit", "players": PAIR, "first_seat": 0} | fields)
        assert answer.status_code == 201, answer.text
        self._sit_down(api, answer.json())

    @classmethod
    def resume(cls, api, seating):
        match = cls.__new__(cls)
        match._sit_down(api, seating)
        return match

    def _sit_down(self, api, seating):
        self.api, self.created = api, seating
        self.id, self.invite = self.created["game"]["id"], self.created["invite"]
        self.url = f"/v1/games/{self.id}"
        self.tokens = {each["seat"]: each["token"] for each in self.created["seats"]}

    def get(self, route="", seat=None, headers=None, **params):
        token = {} if seat is None else bearer(self.tokens[seat])
        return self.api.get(self.url + route, params=params, headers=token | (headers or {}))

    def game(self, seat=None):
        return self.get("", seat).json()

    def events(self, **params):
        return self.get("/events", **params).json()["events"]

    def join(self, name, headers=None, **fields):
        body = {"name": name, "invite": self.invite} | fields
        answer = self.api.post(f"{self.url}/players", json=body, headers=headers)
        self.tokens |= {each["seat"]: each["token"] for each in answer.json().get("seats", [])}
        return answer

    def move(self, seat, move, headers=None, route="/moves"):
        return self.api.post(self.url + route, json=move, headers=bearer(self.tokens[seat]) | (headers or {}))

    def preview(self, seat, move):
        return self.move(seat, move, route="/previews")

    def best_move(self, seat):
        hints = self.get("/hints", seat, limit=1).json()["hints"]
        return hints[0]["move"] if hints else PASS

    def take_turn(self):
        """Make the best move, or wait for a bot's. Gives the game afterwards."""
        game = self.game()
        if game["status"] == "finished":
            return game
        if game["turn"] not in self.tokens:
            assert self.events(after=game["version"], wait=30), "the bot did not move"
            return self.game()
        answer = self.move(game["turn"], self.best_move(game["turn"]))
        assert answer.ok, answer.text
        return answer.json()["game"]

    def play_out(self):
        game = self.game()
        while game["status"] == "active":
            game = self.take_turn()
        return game

    def stream(self, headers=None, **params):
        return self.api.get(f"{self.url}/stream", params=params, headers=headers, stream=True)


def streamed_events(answer):
    """The events of a stream, as they come. A message that is cut short is dropped, as a browser drops it."""
    buffer = b""
    with answer:
        for chunk in answer.iter_content(None):
            *messages, buffer = (buffer + chunk).split(b"\n\n")
            for message in messages:
                fields = dict(line.split(": ", 1) for line in message.decode().split("\n"))
                if "data" in fields:
                    event = json.loads(fields["data"])
                    assert int(fields["id"]) == event["version"]
                    yield event
