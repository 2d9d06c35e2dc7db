import re
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from tests.support.contract import Client
from tests.support.playing import BALDA, PAIR, PASS, RESIGN, Match, bearer, faulty_fields, problem

HOST_AND_GUEST = [{"name": "Аня"}, {}]


def create(api, **fields):
    return api.post("/v1/games", json={"kind": "erudit", "players": PAIR} | fields)


def test_a_game_shows_its_options_with_every_default_filled_in(api):
    defaults = api.get("/v1/rules").json()
    game = Match(api, erudit={"tile_values": {"Ё": 4}, "bonus": None}, balda=None, extra_words=None).game()
    assert game["erudit"] == defaults["erudit"] | {
        "tile_values": defaults["erudit"]["tile_values"] | {"е": 4}
    }
    assert (game["balda"], game["extra_words"], game["dictionary"]) == (None, [], "standard")
    game = Match(api, kind="balda").game()
    assert game["balda"] == defaults["balda"] | {"start_word": game["board"][2]}


def test_a_game_names_the_dictionary_version_and_expires_in_90_days(api, lexicon):
    game = Match(api).game()
    assert game["dictionary_version"] == lexicon.get("/v1/dictionaries").json()["dictionaries"][0]["version"]
    kept = datetime.fromisoformat(game["expires_at"]) - datetime.fromisoformat(game["created_at"])
    assert kept == timedelta(days=90)


def test_the_caller_gets_a_token_for_each_named_seat(api):
    answer = create(api, players=[{"bot": "easy"}, {"name": " Аня "}, {}, {"name": "Боря"}])
    made = answer.json()
    assert [each["seat"] for each in made["seats"]] == [1, 3]
    assert [player["name"] for player in made["game"]["players"]] == [None, "Аня", None, "Боря"]
    assert made["game"]["you"] == {"seat": 1, "rack": "", "invite": made["invite"]}
    assert answer.headers["Cache-Control"] == "no-store"
    assert api.get(answer.headers["Location"]).json()["status"] == "waiting"


def test_a_player_sees_one_rack_and_a_watcher_none(api):
    match = Match(api)
    mine = match.game(seat=1)
    assert (mine["you"]["seat"], len(mine["you"]["rack"]), mine["you"]["invite"]) == (1, 7, None)
    assert match.game() == mine | {"you": None}


def test_a_token_of_another_game_is_refused(api):
    match, other = Match(api), Match(api)
    for headers in (bearer(other.tokens[0]), bearer("ü"), {"Authorization": match.tokens[0]}):
        assert problem(match.get(headers=headers)) == (401, "unauthorized")
    assert problem(api.post(f"{match.url}/moves", json=PASS)) == (401, "unauthorized")


@pytest.mark.parametrize("game_id", ["0" * 32, "нет", "{p1}", "F" * 32])
def test_an_unknown_game_is_not_found(api, game_id):
    for route in ("", "/events", "/stream", "/record", "/review", "/hints"):
        assert problem(api.get(f"/v1/games/{game_id}{route}")) == (404, "game_not_found")


def test_joining_needs_the_invite_and_the_last_seat_starts_the_game(api):
    match = Match(api, players=HOST_AND_GUEST)
    assert problem(match.move(0, PASS)) == (409, "game_not_active")
    assert (
        problem(match.join("Боря", invite="другое"))
        == problem(match.join("Боря", invite=None))
        == (403, "forbidden")
    )
    joined = match.join("Боря").json()
    assert (joined["game"]["status"], joined["game"]["you"]["seat"], joined["invite"]) == ("active", 1, None)
    assert problem(match.join("Вера")) == (409, "game_full")


def test_players_who_join_at_once_get_a_seat_each_or_game_full(api):
    match = Match(api, players=[{"name": "Аня"}, {}, {}, {}])

    def join(number):
        body = {"name": str(number), "invite": match.invite}
        return Client(api.url, api.service).post(f"{match.url}/players", json=body)

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(join, range(8)))
    assert sorted(each.json()["seats"][0]["seat"] for each in answers if each.ok) == [1, 2, 3]
    assert [problem(each) for each in answers if not each.ok] == [(409, "game_full")] * 5


def test_a_seat_that_is_given_up_loses_its_token(api):
    match = Match(api, players=[{"name": "Аня"}, {}, {}])
    match.join("Боря")
    old = match.tokens[1]
    assert match.move(1, RESIGN).json()["game"]["you"] is None
    match.join("Вера")
    assert problem(match.get(headers=bearer(old))) == (401, "unauthorized")


def test_a_cancelled_game_has_no_winner_and_no_record(api):
    match = Match(api, players=HOST_AND_GUEST)
    assert match.move(0, RESIGN).json()["game"]["result"] == {"reason": "cancelled", "winners": []}
    assert problem(match.get("/record")) == (404, "not_found")


@pytest.mark.parametrize("kind", ["erudit", "balda"])
def test_a_seed_fixes_the_lot_the_start_word_and_the_deal_however_the_seats_fill(api, kind):
    def start(seed, players=PAIR):
        match = Match(api, kind=kind, seed=seed, first_seat=None, players=players)
        match.join("Боря")
        game = match.game(seat=1)
        return game["seeded"], game["first_seat"], game["board"], game["you"]["rack"]

    assert start(-7) == start(-7, HOST_AND_GUEST) != start(8)
    assert start(-7)[0] is True


def test_a_banned_word_is_not_drawn_and_cannot_be_named(api):
    drawn = Match(api, kind="balda", seed=1).game()["used_words"]
    assert Match(api, kind="balda", seed=1, banned_words=drawn).game()["used_words"] != drawn
    answer = create(api, **BALDA, banned_words=["балда"], extra_words=["балда"])
    assert problem(answer) == (422, "word_not_playable")
    assert (answer.json()["words"][0]["reason"], answer.json()["errors"][0]["field"]) == (
        "excluded",
        "balda.start_word",
    )


def test_an_uneven_board_comes_back_with_a_size_that_works(api):
    three = [*PAIR, {"name": "Вера"}]
    refused = create(api, **BALDA, players=three)
    assert problem(refused) == (422, "uneven_board")
    size = {side: refused.json()[side] for side in ("rows", "cols")}
    assert create(api, kind="balda", balda=BALDA["balda"] | size, players=three).ok


def test_an_unknown_dictionary_is_named(api):
    assert problem(create(api, dictionary="нет такого?")) == (404, "dictionary_not_found")


def test_the_etag_covers_the_version_and_the_seat(api):
    match = Match(api)
    first = match.get(seat=0)
    known = {"If-None-Match": first.headers["ETag"]}
    assert "Authorization" in first.headers["Vary"]
    assert match.get(seat=0, headers=known).status_code == 304
    assert match.get(seat=0, headers={"If-None-Match": "W/" + first.headers["ETag"]}).status_code == 304
    assert match.get(seat=1, headers=known).status_code == match.get(headers=known).status_code == 200
    match.move(0, PASS)
    assert match.get(seat=0, headers=known).status_code == 200


@pytest.mark.parametrize(
    ("field", "fields"),
    [
        ("kind", {"kind": "chess"}),
        ("kind", {"kind": None}),
        ("colour", {"colour": "red"}),
        ("players", {"players": []}),
        ("players", {"players": PAIR * 5}),
        ("players.0", {"players": [None, {}]}),
        ("players.1.name", {"players": [{}, {"name": " "}]}),
        ("players.1.name", {"players": [{}, {"name": "а\nб"}]}),
        ("players.0.bot", {"players": [{"bot": "god"}, {}]}),
        ("first_seat", {"first_seat": 2}),
        ("first_seat", {"first_seat": True}),
        ("turn_seconds", {"turn_seconds": 4}),
        ("hints", {"hints": "no"}),
        ("seed", {"seed": 1, "listed": True}),
        ("seed", {"seed": 2**64}),
        ("dictionary", {"dictionary": "../readyz"}),
        ("dictionary", {"dictionary": "standard\n"}),
        ("extra_words.1", {"extra_words": ["кот", "кoт"]}),
        ("balda", {"balda": {"rows": 5}}),
        ("erudit.premiums", {"erudit": {"premiums": ["." * 8] * 8}}),
        ("erudit.premiums", {"erudit": {"premiums": ["x" * 7] * 7}}),
        ("erudit.tile_counts.q", {"erudit": {"tile_counts": {"q": 1}}}),
        ("erudit.tile_counts", {"erudit": {"tile_counts": {"е": 1, "ё": 2}}}),
        ("erudit.tile_values", {"erudit": {"tile_values": {"*": 2}}}),
        ("balda.rows", {"kind": "balda", "balda": {"rows": 16}}),
        ("balda.start_word", {"kind": "balda", "balda": {"rows": 3, "start_word": "балда"}}),
    ],
)
def test_a_bad_field_is_named(api, field, fields):
    assert faulty_fields(create(api, **fields)) == [field]


def test_times_always_have_milliseconds(api):
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", Match(api).game()["created_at"])


def test_a_refused_start_word_names_the_dictionarys_version(api):
    answer = api.post(
        "/v1/games", json={"kind": "balda", "balda": {"start_word": "кошки"}, "players": [{}, {}]}
    )
    assert answer.json()["dictionary_version"] == Match(api).game()["dictionary_version"]


@pytest.mark.parametrize("route", ["", "/board.svg"])
def test_an_etag_that_a_compressing_proxy_has_marked_still_matches(api, route):
    match = Match(api)
    etag = match.get(route).headers["ETag"]
    for marked in (f'{etag[:-1]}-gzip"', f"W/{etag}"):
        assert match.get(route, headers={"If-None-Match": marked}).status_code == 304
