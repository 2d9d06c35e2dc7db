"""board.svg shows what a player would see on the table."""

from collections import Counter
from xml.etree import ElementTree

import pytest

from tests.support.playing import BALDA, BALL, ONLY_A_AND_D, PASS, Match, across, problem

GREEN, BLUE, YELLOW, RED, PLAIN = "#a9d8a5", "#9cc7ee", "#f7db7d", "#f09c8d", "#f8f3e8"
OLD, NEW, IN_LAST_WORD = "#283044", "#0b7a6f", "#2b5560"


class Picture:
    def __init__(self, match):
        answer = match.get("/board.svg")
        assert answer.headers["Content-Type"].startswith("image/svg+xml")
        groups = ElementTree.fromstring(answer.content).findall("{http://www.w3.org/2000/svg}g")
        cells = {tuple(map(int, group.get("id").split("-")[1:])): group for group in groups}
        self.fills = {cell: group.find("{*}rect").get("fill") for cell, group in cells.items()}
        self.texts = {cell: list(group.itertext()) for cell, group in cells.items()}
        self.stars = {cell for cell, group in cells.items() if group.find("{*}path") is not None}

    def painted(self, fill):
        return {cell for cell, each in self.fills.items() if each == fill}


def test_premiums_have_the_books_colours(api):
    picture = Picture(Match(api))
    assert Counter(picture.fills.values()) == {GREEN: 24, BLUE: 8, YELLOW: 16, RED: 8, PLAIN: 169}
    assert [
        (picture.fills[cell], *picture.texts[cell]) for cell in [(0, 3), (1, 5), (1, 1), (0, 0), (7, 7)]
    ] == [
        (GREEN, "×2"),
        (BLUE, "×3"),
        (YELLOW, "×2"),
        (RED, "×3"),
        (PLAIN, "•"),
    ]


def test_a_games_own_premiums_and_values_are_drawn(api):
    options = ONLY_A_AND_D | {"premiums": ["T......", *["......."] * 6], "tile_values": {"д": 9}}
    match = Match(api, erudit=options, seed=1)
    assert match.move(0, across("ад", 3, 3)).ok
    picture = Picture(match)
    assert (len(picture.fills), picture.painted(RED)) == (49, {(0, 0)})
    assert (picture.texts[3, 3], picture.texts[3, 4]) == (["А", "1"], ["Д", "9"])


@pytest.mark.parametrize(("star_scores", "value"), [(True, "2"), (False, "0")])
def test_a_star_is_marked_and_shows_what_it_scores(api, star_scores, value):
    counts = ONLY_A_AND_D["tile_counts"] | {"а": 7, "д": 0, "*": 7}
    match = Match(api, erudit={"tile_counts": counts, "star_scores": star_scores}, seed=1)
    move = across("ад")
    move["tiles"][1]["star"] = True
    assert match.move(0, move).ok
    picture = Picture(match)
    assert (picture.stars, picture.texts[7, 8]) == ({(7, 8)}, ["Д", value])


def test_the_last_play_is_marked_and_a_pass_leaves_it_so(api):
    match = Match(api, erudit=ONLY_A_AND_D, seed=1)
    assert match.move(0, across("ад")).ok
    assert match.move(1, across("д", 8, 7)).ok
    assert match.move(0, PASS).ok
    picture = Picture(match)
    assert [picture.painted(fill) for fill in (NEW, IN_LAST_WORD, OLD)] == [{(8, 7)}, {(7, 7)}, {(7, 8)}]


def test_a_withdrawn_word_gives_the_mark_back_to_the_play_before(api):
    match = Match(api, kind="balda", balda={"start_word": "балда", "checking": "on_refusal"})
    match.move(0, BALL)
    before = Picture(match)
    assert (before.painted(NEW), before.texts[1, 2]) == ({(1, 2)}, ["Л"])
    match.move(1, {"type": "play", "tiles": [{"row": 3, "col": 4, "letter": "ъ"}], "word": "даъ"})
    assert Picture(match).painted(NEW) == {(3, 4)}

    assert match.move(0, PASS).json()["event"]["withdrawn"]
    after = Picture(match)
    assert (after.fills, after.texts) == (before.fills, before.texts)


def test_a_game_that_waits_has_an_empty_board_of_its_shape(api):
    picture = Picture(Match(api, kind="balda", balda={"rows": 3, "cols": 5}, players=[{"name": "Аня"}, {}]))
    assert picture.fills == {(row, col): PLAIN for row in range(3) for col in range(5)}


def test_the_etag_holds_until_the_game_changes(api):
    match = Match(api, **BALDA)
    first = match.get("/board.svg")
    assert first.headers["Cache-Control"] == "no-cache"
    known = {"If-None-Match": first.headers["ETag"]}
    assert match.get("/board.svg", headers=known).status_code == 304
    match.move(0, BALL)
    changed = match.get("/board.svg", headers=known)
    assert changed.status_code == 200
    assert changed.headers["ETag"] != first.headers["ETag"]


def test_an_unknown_game_has_no_picture(api):
    assert problem(api.get("/v1/games/gone/board.svg")) == (404, "game_not_found")
