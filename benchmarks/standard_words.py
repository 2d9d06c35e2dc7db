"""The standard dictionary, as a game's search gets it."""

import requests

from slovesa_game.search.words import WordList


def fetch(lexicon_url: str) -> WordList:
    with requests.Session() as session:
        session.trust_env = False
        answer = session.get(f"{lexicon_url}/v1/dictionaries/standard/export", timeout=120)
    answer.raise_for_status()
    lines = [line.split("\t") for line in answer.content.decode().splitlines()]
    return WordList([word for word, _ in lines], [float(zipf) for _, zipf in lines])
