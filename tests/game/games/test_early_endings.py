"""Leaving a game that nobody plays, through the API."""

import pytest

from tests.support import processes
from tests.support.playing import PAIR, PASS, Match, bearer, faulty_fields, problem
from tests.support.users import KEY, Backend, User

ABORT, CLAIM = {"type": "abort"}, {"type": "claim"}
NOT_ALLOWED = (422, "move_not_allowed")


def test_early_endings_are_on_for_a_users_game_and_off_for_others(api):
    games = [Match(api), Match(api, early_endings=True), User(api).start(PAIR[1])]
    games.append(User(api).start(PAIR[1], early_endings=False))
    assert [each.move(0, ABORT).status_code for each in games] == [422, 200, 200, 422]


def test_a_silent_player_can_be_put_out_once_the_games_time_for_it_has_come(redis_server, lexicon_api):
    with processes.game_api(redis_server.url, lexicon_api.url, "--claim-hours", 1 / 3600) as service:
        match = Match(service.client, early_endings=True)
        claimable_at = match.move(0, PASS).json()["game"]["claimable_at"]
        processes.wait_for(lambda: match.move(0, CLAIM).ok, "the claim")
        claim = match.events()[-1]
        assert (claim["type"], claim["seat"], claim["at"] >= claimable_at) == ("claim", 0, True)
        assert [each["left_by"] for each in claim["players"]] == [None, "claim"]
        record = match.get("/record").json()
        assert (record["moves"][-1]["seat"], record["moves"][-1]["move"]["type"]) == (1, "resign")
        assert service.client.post("/v1/referee/game", json=record).json()["legal"]
        assert len(match.get("/review").json()["turns"]) == 1


def test_a_claim_that_comes_early_changes_nothing(api):
    match = Match(api, early_endings=True)
    assert (problem(match.move(1, CLAIM)), match.game()["version"]) == (NOT_ALLOWED, 1)


def test_a_creator_or_the_key_seats_a_bot_for_a_guest_who_does_not_come(api):
    match = Match(api, players=[PAIR[0], {}, {}, {}])
    match.join("Боря")

    def seat_a_bot(headers):
        return api.post(f"{match.url}/players", json={"bot": "easy", "invite": match.invite}, headers=headers)

    assert problem(seat_a_bot({})) == problem(seat_a_bot(bearer(match.tokens[1]))) == (403, "forbidden")
    assert seat_a_bot(bearer(match.tokens[0])).json()["seats"] == []
    game = seat_a_bot(KEY).json()["game"]
    assert (game["status"], [each["bot"] for each in game["players"]]) == (
        "active",
        [None, None, "easy", "easy"],
    )


def test_a_bot_does_not_take_a_reserved_seat(api):
    anya = User(api)
    match = anya.start(User(api).seat)
    assert problem(anya.join(match, bot="easy")) == (409, "game_full")
    assert problem(Backend(api).post(f"{match.url}/players", {"bot": "easy"})) == (409, "game_full")


@pytest.mark.parametrize("kind", ["erudit", "balda"])
def test_one_seat_and_one_seed_are_the_same_puzzle_for_everyone(api, kind):
    one, other = (
        Match(api, kind=kind, players=PAIR[:1], seed=20261225, max_turns=2).play_out() for _ in range(2)
    )
    assert (one["board"], one["result"]) == (other["board"], {"reason": "turn_limit", "winners": [0]})


@pytest.mark.parametrize("fields", [{"max_timeouts": 0}, {"max_timeouts": 11}, {"max_turns": 0}])
def test_a_limit_out_of_range_is_named(api, fields):
    assert faulty_fields(api.post("/v1/games", json={"kind": "erudit", "players": PAIR} | fields)) == [
        *fields
    ]
