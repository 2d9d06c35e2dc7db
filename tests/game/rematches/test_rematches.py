from concurrent.futures import ThreadPoolExecutor

from tests.support.contract import Client
from tests.support.playing import PASS, RESIGN, Match, bearer, problem
from tests.support.users import Backend, User

NOT_ACTIVE = (409, "game_not_active")


def finished(match):
    match.move(0, RESIGN)
    return match


def ask(match, seat):
    return match.move(seat, None, route="/rematch")


def test_a_rematch_has_the_same_terms_and_the_next_seat_starts(api):
    terms = {"turn_seconds": 600, "erudit": {"one_line": True}, "extra_words": ["ъъ"], "max_turns": 9}
    old = finished(Match(api, seed=1, **terms))
    before = old.game()
    assert problem(old.get("/rematch", 1)) == (404, "not_found")

    new = Match.resume(api, ask(old, 0).json())
    assert [each["name"] for each in new.game()["players"]] == ["Аня", None]
    assert problem(new.join("Вера")) == (409, "game_full")
    assert old.get("/rematch", 1).json()["id"] == new.id
    new.tokens[1] = ask(old, 1).json()["seats"][0]["token"]

    game = new.move(1, PASS).json()["game"]
    assert all(game[field] == before[field] for field in terms)
    assert (game["first_seat"], game["seeded"]) == (1, False)
    assert old.game() == before
    assert problem(new.api.post(f"{new.url}/moves", json=PASS, headers=bearer(old.tokens[0])))[0] == 401


def test_asks_that_come_at_once_give_one_game_and_one_token_a_seat(api):
    old = finished(Match(api))

    def asked(seat):
        answer = Client(api.url, api.service).post(f"{old.url}/rematch", headers=bearer(old.tokens[seat]))
        return answer.json()["game"]["id"], answer.json()["seats"][0]["token"]

    with ThreadPoolExecutor(8) as pool:
        answers = set(pool.map(asked, [0, 1] * 4))
    assert (len(answers), len({game_id for game_id, _ in answers})) == (2, 1)
    assert old.get("/rematch", 0).json()["status"] == "active"


def test_a_bot_sits_at_once_and_a_drawn_start_word_is_drawn_again(api):
    matches = [
        finished(Match(api, kind="balda", players=[{"name": "Аня"}, {"bot": "easy"}])) for _ in range(3)
    ]
    rematches = [ask(each, 0).json()["game"] for each in matches]
    assert {each["status"] for each in rematches} == {"active"}
    assert [each["used_words"][0] for each in rematches] != [each.game()["used_words"][0] for each in matches]


def test_users_are_invited_to_an_unrated_rematch_with_the_same_metadata(api):
    anya, borya = User(api), User(api, "Боря")
    old = finished(Backend(api).seat(anya, borya, rated=True, turn_seconds=60, metadata={"cup": "1"}))
    new = anya.at(ask(old, 0).json(), 0)
    assert (new.created["seats"], borya.game_ids(status="invited")) == ([], [new.id])
    assert ask(old, 1).json()["game"]["status"] == "active"
    game = Backend(api).get(new.url).json()
    assert (game["rated"], game["metadata"]) == (False, {"cup": "1"})


def test_a_rematch_that_is_declined_or_deleted_is_not_made_again(api):
    anya, borya = User(api), User(api, "Боря")
    declined, deleted = (finished(Backend(api).seat(anya, borya)) for _ in range(2))
    borya.post(f"/v1/games/{ask(declined, 0).json()['game']['id']}/moves", RESIGN)
    Backend(api).request("DELETE", f"/v1/admin/games/{ask(deleted, 0).json()['game']['id']}")
    assert {problem(ask(match, seat)) for match in (declined, deleted) for seat in (0, 1)} == {NOT_ACTIVE}


def test_only_a_player_of_a_finished_game_may_ask(api):
    match = Match(api)
    assert problem(ask(match, 0)) == (409, "game_not_finished")
    finished(match)
    assert problem(api.post(f"{match.url}/rematch"))[0] == 401
    assert problem(User(api).post(f"{match.url}/rematch"))[0] == 401
    assert problem(ask(finished(Match(api, players=[{"name": "Аня"}, {}])), 0)) == NOT_ACTIVE


def test_users_who_ask_at_the_same_moment_both_have_the_rematch_in_their_lists(api):
    for _ in range(15):
        users = [User(Client(api.url, api.service)) for _ in range(2)]
        url = finished(Backend(api).seat(*users)).url
        with ThreadPoolExecutor() as pool:
            (id,) = {each.json()["game"]["id"] for each in pool.map(User.post, users, [f"{url}/rematch"] * 2)}
        assert [each.game_ids(status="active") for each in users] == [[id], [id]]
