"""All that the service knows, put together from its sources."""

from dataclasses import dataclass
from itertools import starmap
from pathlib import Path

from slovesa_lexicon.dictionary import Dictionary, Source
from slovesa_lexicon.entries import WordEntry, playable_entry
from slovesa_lexicon.files.folder import STANDARD, dictionary_files
from slovesa_lexicon.files.reader import read_words
from slovesa_lexicon.refusals import Refusals
from slovesa_lexicon.settings import Settings
from slovesa_lexicon.standard import cache, word_lists
from slovesa_lexicon.standard.definitions import Definitions

_SOURCES = (
    Source("OpenCorpora, through pymorphy3", "CC BY-SA 3.0", "https://opencorpora.org"),
    Source("wordfreq, by Robyn Speer", "CC BY-SA 4.0", "https://github.com/rspeer/wordfreq"),
    Source("Russian Wiktionary, through wiki-ru-wordnet", "CC BY-SA 3.0", "https://ru.wiktionary.org"),
    Source("Slovesa's model-labelled lists", "MIT"),
)


@dataclass(frozen=True)
class Lexicon:
    dictionaries: dict[str, Dictionary]
    definitions: Definitions


def load_lexicon(settings: Settings) -> Lexicon:
    # The operator's files come first, so that a fault in one is told without waiting for a build.
    paths = dictionary_files(settings.dictionary_dir) if settings.dictionary_dir else {}
    files = {name: read_words(path) for name, path in paths.items()}
    added, removed = _read_edits(settings.add_words), _read_edits(settings.remove_words)

    built = cache.load_or_build()
    refusals = Refusals(built.frequencies, removed)
    entries = added | {entry.word: entry for entry in starmap(playable_entry, built.words)}
    standard = Dictionary(
        (entry for word, entry in entries.items() if word not in removed),
        [*_SOURCES, *(_source(path) for path in (settings.add_words, settings.remove_words) if path)],
        refusals.from_standard,
        word_lists.words("start_words"),
    )
    others = {
        name: Dictionary(words.values(), [_source(paths[name])], refusals.from_file)
        for name, words in files.items()
    }
    return Lexicon({STANDARD: standard} | others, Definitions(built.definition_rows))


def _read_edits(path: Path | None) -> dict[str, WordEntry]:
    return read_words(path, may_be_empty=True) if path else {}


def _source(path: Path) -> Source:
    name = path.name.encode(errors="replace").decode()  # a file's name may hold bytes that are not UTF-8
    return Source(f"The operator's file {name}", "Not stated")
