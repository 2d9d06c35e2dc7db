"""Seeded games between bots, by the real rules, with no server."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from slovesa_game.rules import lifecycle
from slovesa_game.rules.balda import Balda
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.game import ACTIVE, Game, Player, Ruleset
from slovesa_game.rules.moves import PASS, Move, Play, Position
from slovesa_game.rules.violations import RefusedWord
from slovesa_game.rules.world import World, chance
from slovesa_game.search.balda import BaldaSearch
from slovesa_game.search.erudit import EruditSearch
from slovesa_game.search.words import GameWords

# A player that always takes the best one-line play.
GREEDY = "greedy"

_SEARCHES = {Erudit: EruditSearch, Balda: BaldaSearch}
_ONE_LINE = {Erudit: {"one_line": True, "buy_back": False}, Balda: {}}


class Simulator:
    """One variant with one game's words. It is also the Vocabulary that the rules ask."""

    def __init__(self, variant: Erudit | Balda, words: GameWords):
        self.variant = variant
        self.words = words

    def search(self, budget=None):
        return _SEARCHES[type(self.variant)](self.variant, self.words, budget or Budget())

    def preview(self, position: Position, move: Move) -> Play:
        return lifecycle.preview(self.variant, position, move, self, Budget())

    def choose(self, position: Position, player: str, random: Random) -> Move:
        if player != GREEDY:
            return self.search().choose(position, player, random)
        one_line = replace(self.variant, **_ONE_LINE[type(self.variant)])
        hints = Simulator(one_line, self.words).search().hints(position, 1).hints
        return hints[0].move if hints else Move(PASS)

    def play(self, players: Sequence[str], seed: int) -> Iterator[Game]:
        """The game before each turn, and at its end. An illegal move raises a Violation."""
        world, random = World(0, chance(seed), self, Budget()), Random(seed)
        game = lifecycle.create(Ruleset(self.variant), [Player(bot=each) for each in players], world, 0).game
        while game.status == ACTIVE:
            yield game
            move = self.choose(game.position(game.turn), players[game.turn], random)
            game = lifecycle.make_move(game, game.turn, move, world).game
        yield game

    def positions(self, players: Sequence[str], seed: int) -> list[Position]:
        return [game.position(game.turn) for game in self.play(players, seed) if game.status == ACTIVE]

    def refusals(self, words):
        return [RefusedWord(word, "unknown") for word in words if not self.is_playable(word)]

    def is_playable(self, word):
        return self.words.has(word)

    def has_play(self, position):
        return self.search().has_play(position)

    def draw(self, length, random):
        common = self.words.dictionary.words[:5_000]
        return random.choice([word for word in common if len(word) == length and self.is_playable(word)])
