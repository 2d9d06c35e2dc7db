"""The turns that no request makes: a bot's, and one whose clock has run out."""

from dataclasses import replace
from random import Random

from slovesa_game.games.heartbeat import Heartbeat
from slovesa_game.games.store import GameStore
from slovesa_game.games.worlds import RealWorld, Worlds
from slovesa_game.rules import lifecycle
from slovesa_game.rules.events import Change
from slovesa_game.rules.game import Game
from slovesa_game.rules.moves import PASS, Move

# An outage this close to the deadline starts the turn again.
_LAST_SECONDS = 60


class DueTurns:
    def __init__(self, store: GameStore, worlds: Worlds, heartbeat: Heartbeat) -> None:
        self._store = store
        self._worlds = worlds
        self._heartbeat = heartbeat

    def take(self, game_id: str) -> None:
        """Make the game's due change. If another change comes first, that one has set what is due next."""
        reading = self._store.read(game_id)
        table = reading.table()
        game = table.game
        if game.turn is None:
            return
        world = self._worlds.world(game.rules, reading.now, table.seed)
        if game.bot_to_move:
            move = _bots_move(game, game.turn, game.bot_to_move, world)
            # Thinking takes time and steps, and neither is the next player's to lose.
            world = self._worlds.world(game.rules, self._store.read(game_id).now, table.seed)
            change: Change | None = lifecycle.make_move(game, game.turn, move, world)
        else:
            change = self._judge_clock(game, game.turn, world)
        if change:
            self._store.commit(replace(table, game=change.game), change.entry)

    def _judge_clock(self, game: Game, seat: int, world: RealWorld) -> Change | None:
        pulse = self._heartbeat.pulse()
        if game.deadline is None or game.turn_seconds is None or pulse.at <= game.deadline:
            return None
        if pulse.resumed_at > game.deadline - min(game.turn_seconds, _LAST_SECONDS) * 1000:
            return lifecycle.restart_clock(game, seat, world)
        return lifecycle.time_out(game, seat, world)


def _bots_move(game: Game, seat: int, level: str, world: RealWorld) -> Move:
    if game.unchecked and not world.vocabulary.is_playable(game.unchecked.word):
        return Move(PASS)  # a bot lets no invented word stand
    random = Random(world.chance(f"turn {game.version}").getrandbits(128))
    return world.vocabulary.search().choose(game.position(seat), level, random)
