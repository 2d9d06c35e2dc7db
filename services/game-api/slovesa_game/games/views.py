"""Values as the answers show them. `game_view` alone decides what a reader may see of a game."""

import time
from collections.abc import Iterable
from typing import Any

from slovesa_game.games.stored.codec import Table
from slovesa_game.http.violations import violation_view
from slovesa_game.kinds import KINDS
from slovesa_game.referee.service import Verdict
from slovesa_game.rules.board import Cell, Tile
from slovesa_game.rules.events import Event, Standing, standing
from slovesa_game.rules.game import WAITING, Result, Ruleset, Variant
from slovesa_game.rules.moves import Move, Play
from slovesa_game.search.base import Hint, Hints

Json = dict[str, Any]


def game_view(table: Table, seat: int | None) -> Json:
    """All that is public, and for a seat its own rack and the invite. Never the bag, the seed or a token."""
    game, you = table.game, None
    if seat is not None:
        rack = game.players[seat].rack if game.variant.has_racks else None
        you = {"seat": seat, "rack": rack, "invite": invite_view(table)}
    return {
        "id": table.id,
        "version": game.version,
        **_standing(standing(game)),
        "you": you,
        "board": game.board,
        "stars": _cells(game.stars),
        "used_words": game.used_words,
        "turn_seconds": game.turn_seconds,
        "hints": table.hints,
        "listed": table.listed,
        "seeded": table.seed is not None,
        "created_at": _time(table.created_at),
        "dictionary_version": table.dictionary_version,
        **rules_view(game.rules),
    }


def invite_view(table: Table) -> str | None:
    return table.invite if table.game.status == WAITING else None


def event_view(event: Event) -> Json:
    effect = event.effect
    withdrawn = effect.withdrawn and effect.withdrawn._asdict() | {"cell": effect.withdrawn.cell._asdict()}
    return {
        "version": event.version,
        "at": _time(event.at),
        "type": event.type,
        "seat": event.seat,
        "tiles": _tiles(effect.tiles),
        "swaps": _cells(effect.swaps),
        "words": _words(effect.play),
        "bonus": effect.play.bonus,
        "score": effect.play.score,
        "exchanged": effect.exchanged,
        "penalized_seat": effect.penalized_seat,
        "withdrawn": withdrawn,
        **_standing(event.standing),
    }


def rules_view(rules: Ruleset) -> Json:
    return {
        "kind": rules.variant.kind,
        "dictionary": rules.dictionary,
        "extra_words": rules.extra_words,
        "banned_words": rules.banned_words,
        **dict.fromkeys(KINDS),
        rules.variant.kind: options_view(rules.variant),
    }


def options_view(variant: Variant) -> Json:
    return {name: value for name, value in vars(variant).items() if name != "kind"}


def move_view(move: Move) -> Json:
    return {
        "type": move.type,
        "tiles": _tiles(move.tiles),
        "swaps": _cells(move.swaps),
        "letters": move.letters or None,
        "word": move.word or None,
        "path": _cells(move.path),
    }


def verdict_view(verdict: Verdict, dictionary_version: str) -> Json:
    return {
        "legal": verdict.violation is None,
        "score": verdict.play.score,
        "bonus": verdict.play.bonus,
        "words": _words(verdict.play),
        "violation": violation_view(verdict.violation),
        "dictionary_version": dictionary_version,
    }


def hint_view(hint: Hint) -> Json:
    return {"move": move_view(hint.move), "score": hint.play.score, "words": _words(hint.play)}


def hints_view(found: Hints, dictionary_version: str) -> Json:
    return {
        "total": found.total,
        "complete": found.complete,
        "hints": [hint_view(hint) for hint in found.hints],
        "dictionary_version": dictionary_version,
    }


def result_view(result: Result | None) -> Json | None:
    return result._asdict() if result else None


def _standing(now: Standing) -> Json:
    return now._asdict() | {
        "players": [{"seat": seat, **player._asdict()} for seat, player in enumerate(now.players)],
        "deadline": _time(now.deadline),
        "result": result_view(now.result),
        "expires_at": _time(now.expires_at),
    }


def _words(play: Play) -> list[Json]:
    return [{"word": word, "score": score, "cells": _cells(cells)} for word, score, cells in play.words]


def _cells(cells: Iterable[Cell]) -> list[Json]:
    return [{"row": row, "col": col} for row, col in cells]


def _tiles(tiles: Iterable[Tile]) -> list[Json]:
    return [tile._asdict() for tile in tiles]


def _time(milliseconds: int | None) -> str | None:
    """Always with three decimals, since some clients parse dates by a fixed pattern."""
    if milliseconds is None:
        return None
    seconds, fraction = divmod(milliseconds, 1000)
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(seconds))}.{fraction:03}Z"
