"""game-api passes on lexicon-api's dictionaries and definitions unchanged."""

import pytest

from tests.support import processes
from tests.support.playing import problem

WORDS = "/v1/dictionaries/standard/words"


def test_the_dictionaries_are_the_lexicons(api, lexicon):
    listed = api.get("/v1/dictionaries").json()
    assert listed == lexicon.get("/v1/dictionaries").json()
    assert listed["dictionaries"][0]["sources"]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("word", "reason"),
    [("Ёж", None), ("кошки", "inflected"), ("кoт", "bad_characters"), ("кот%3F%23", "bad_characters")],
)
def test_an_entry_is_the_lexicons_in_the_readers_language(api, lexicon, word, reason, language):
    headers = {"Accept-Language": language}
    answer = api.get(f"{WORDS}/{word}", headers=headers)
    assert answer.json() == lexicon.get(f"{WORDS}/{word}", headers=headers).json()
    assert answer.json()["reason"] == reason
    assert "Accept-Language" in answer.headers["Vary"]


def test_a_word_comes_with_its_meanings(api):
    assert any("кош" in meaning for meaning in api.get(f"{WORDS}/кот").json()["definitions"])


def test_a_word_cannot_lead_to_another_route_of_the_lexicon(api):
    assert api.get(f"{WORDS}/..%2Fexport").json()["reason"] == "bad_characters"


@pytest.mark.parametrize("name", ["missing", "no%20such%3F"])
def test_an_unknown_dictionary_is_not_found(api, name):
    assert problem(api.get(f"/v1/dictionaries/{name}/words/кот")) == (404, "dictionary_not_found")


def test_without_the_lexicon_both_routes_ask_to_try_later(redis_server):
    with processes.game_api(redis_server.url, f"http://127.0.0.1:{processes.free_port()}") as service:
        for path in ("/v1/dictionaries", f"{WORDS}/кот"):
            answer = service.client.get(path)
            assert problem(answer) == (503, "lexicon_unavailable")
            assert int(answer.headers["Retry-After"]) > 0


@pytest.mark.parametrize("word", ["a%0Ab", "%2Fкот"])
def test_any_text_gets_a_verdict_from_both_services(api, lexicon, word):
    for client in (api, lexicon):
        assert client.get(f"/v1/dictionaries/standard/words/{word}").json()["reason"] == "bad_characters"
