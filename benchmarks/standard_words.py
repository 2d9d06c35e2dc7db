"""The standard dictionary, as a game's search gets it."""

from slovesa_game.search.words import WordList
from tests.support.processes import plain_session


def fetch(lexicon_url: str) -> WordList:
    with plain_session() as session:
        answer = session.get(f"{lexicon_url}/v1/dictionaries/standard/export", timeout=120)
    answer.raise_for_status()
    lines = [line.split("\t") for line in answer.content.decode().splitlines()]
    return WordList([word for word, _ in lines], [float(zipf) for _, zipf in lines])
