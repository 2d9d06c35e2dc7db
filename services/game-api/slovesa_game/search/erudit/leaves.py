"""What the tiles that stay on a rack are worth to later turns, in points."""

from itertools import combinations

from slovesa_game.rules.erudit.box import STAR

_VOWELS = "аеиоуыэюя"
# A star fits any word. The letters here fit few nouns, however much they would score.
_WORTH = {STAR: 10, "ъ": -8, "ы": -3, "й": -3, "ь": -2, "э": -2, "ю": -2, "я": -1, "щ": -1}
_REPEAT_COST = 1.5
_IMBALANCE_COST = 0.4


def worth(kept: str) -> float:
    """Relative to as many tiles drawn from the bag."""
    letters = kept.replace(STAR, "")
    repeats = len(letters) - len(set(letters))
    # Nouns have about three vowels in seven letters.
    imbalance = 2 * sum(letter in _VOWELS for letter in letters) - len(letters) * 6 / 7
    return sum(_WORTH.get(tile, 0) for tile in kept) - _REPEAT_COST * repeats - _IMBALANCE_COST * imbalance**2


def best_to_keep(rack: str, bag_size: int) -> str:
    """What to keep in an exchange. It is the whole rack if the bag is empty."""
    sizes = range(max(len(rack) - bag_size, 0), len(rack))
    return max(
        ("".join(kept) for size in sizes for kept in combinations(rack, size)), key=worth, default=rack
    )
