"""Creating a game, joining it and moving in it."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from slovesa_game.errors import STALE_VERSION, STORE_UNAVAILABLE
from slovesa_game.games import access, keys
from slovesa_game.games.access import Attempt
from slovesa_game.games.store import GameStore, Reading
from slovesa_game.games.stored.codec import Receipt, Table
from slovesa_game.games.worlds import Worlds
from slovesa_game.rules import lifecycle
from slovesa_game.rules.events import Entry, Event
from slovesa_game.rules.game import WAITING, Player, Ruleset
from slovesa_game.rules.moves import Move

_MAX_RACES = 32


class NewGame(NamedTuple):
    rules: Ruleset
    players: tuple[Player, ...]
    first_seat: int | None = None
    turn_seconds: int | None = None
    hints: bool = True
    listed: bool = False
    seed: int | None = None


class Done(NamedTuple):
    """A change, with the game as it stands now: for a repeated request, that may be later."""

    table: Table
    entry: Entry
    receipt: Receipt


class Seating(NamedTuple):
    table: Table
    tokens: dict[int, str]


class Games:
    def __init__(self, store: GameStore, worlds: Worlds) -> None:
        self._store = store
        self._worlds = worlds

    def look(self, game_id: str, token: str | None) -> tuple[Table, int | None]:
        """The game, and the reader's seat."""
        table = self._store.read(game_id).table()
        return table, None if token is None else access.require_seat(table, token)

    def create(self, new: NewGame, attempt: Attempt) -> Seating:
        game_id = keys.new_game_id(attempt.receipt_name)

        def decide(reading: Reading) -> Done:
            world = self._worlds.world(new.rules, reading.now, new.seed)
            version = world.vocabulary.version
            game, entry = lifecycle.create(new.rules, new.players, world, new.first_seat, new.turn_seconds)
            table = Table(
                id=game_id,
                created_at=reading.now,
                dictionary_version=version,
                hints=new.hints,
                listed=new.listed,
                seed=new.seed,
                invite=secrets.token_urlsafe(16) if game.status == WAITING else None,
                token_hashes=(None,) * len(game.players),
                game=game,
            )
            seats = tuple(seat for seat, player in enumerate(game.players) if player.is_creator)
            return _seated(table, entry, attempt, seats)

        done = self._once(game_id, attempt, decide)
        return Seating(done.table, attempt.tokens(done.receipt))

    def join(self, game_id: str, name: str, invite: str | None, attempt: Attempt) -> Seating:
        def decide(reading: Reading) -> Done:
            table = reading.table()
            access.require_invite(table, invite)
            seat = lifecycle.open_seat(table.game)
            world = self._worlds.world(table.game.rules, reading.now, table.seed)
            game, entry = lifecycle.join(table.game, name, world)
            return _seated(replace(table, game=game), entry, attempt, (seat,))

        done = self._once(game_id, attempt, decide)
        return Seating(done.table, attempt.tokens(done.receipt))

    def move(
        self, game_id: str, token: str | None, move: Move, expected_version: int | None, attempt: Attempt
    ) -> tuple[Table, Event]:
        def decide(reading: Reading) -> Done:
            table = reading.table()
            seat = access.require_seat(table, token)
            if expected_version not in (None, table.game.version):
                raise STALE_VERSION()
            world = self._worlds.world(table.game.rules, reading.now, table.seed)
            game, entry = lifecycle.make_move(table.game, seat, move, world)
            # A seat that is given up takes its token with it.
            hashes = tuple(
                None if p.is_open else h for p, h in zip(game.players, table.token_hashes, strict=True)
            )
            table = replace(table, game=game, token_hashes=hashes)
            return Done(table, entry, attempt.receipt(game_id, game.version))

        done = self._once(game_id, attempt, decide)
        return done.table, done.entry.event

    def _once(self, game_id: str, attempt: Attempt, decide: Callable[[Reading], Done]) -> Done:
        """Read, decide, compare and set. A lost race starts again, and a repeat finds its receipt."""
        for _ in range(_MAX_RACES):
            reading = self._store.read(game_id, attempt.receipt_name)
            if receipt := reading.receipt:
                attempt.require_same(receipt)
                table, (entry,) = self._store.history(receipt.game_id, receipt.version - 1, limit=1)
                return Done(table, entry, receipt)
            done = decide(reading)
            if self._store.commit(done.table, done.entry, attempt.receipt_name, done.receipt):
                return done
        raise STORE_UNAVAILABLE()


def _seated(table: Table, entry: Entry, attempt: Attempt, seats: tuple[int, ...]) -> Done:
    receipt = attempt.receipt(table.id, table.game.version, seats)
    hashes = list(table.token_hashes)
    for seat, token in attempt.tokens(receipt).items():
        hashes[seat] = access.digest(token)
    return Done(replace(table, token_hashes=tuple(hashes)), entry, receipt)
