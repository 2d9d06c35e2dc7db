"""All that the service knows, put together from its sources."""

from collections.abc import Mapping
from functools import partial
from itertools import starmap
from pathlib import Path

from slovesa_lexicon.dictionary import Dictionary, Source
from slovesa_lexicon.entries import playable_entry
from slovesa_lexicon.files.folder import STANDARD
from slovesa_lexicon.lemmas import Lemmatizer, Playable
from slovesa_lexicon.refusals import refuse_in_file, refuse_in_standard
from slovesa_lexicon.settings import Settings
from slovesa_lexicon.standard import cache
from slovesa_lexicon.standard.definitions import Definitions
from slovesa_lexicon.word_files import WordFiles

_SOURCES = (
    Source("OpenCorpora, through pymorphy3", "CC BY-SA 3.0", "https://opencorpora.org"),
    Source("wordfreq, by Robyn Speer", "CC BY-SA 4.0", "https://github.com/rspeer/wordfreq"),
    Source("Russian Wiktionary, through wiki-ru-wordnet", "CC BY-SA 3.0", "https://ru.wiktionary.org"),
    Source("Slovesa's model-labelled lists", "MIT"),
)


class Lexicon:
    def __init__(self, settings: Settings) -> None:
        # The operator's files come first, so that a fault in one is reported without waiting for a build.
        self.files = WordFiles(settings)
        self._settings = settings
        built = cache.load_or_build()
        self._nouns = {entry.word: entry for entry in starmap(playable_entry, built.words)}
        self._lemmatizer = Lemmatizer(built.frequencies, self._nouns, built.plurals)
        self.definitions = Definitions(built.definition_rows)
        self.dictionaries: Mapping[str, Dictionary] = {}
        self.rebuild({STANDARD, *self.files.dictionaries})

    def rebuild(self, changed: set[str]) -> None:
        """The mapping is replaced whole, so a request sees the old dictionaries or the new ones."""
        former = self.dictionaries
        self.dictionaries = {
            name: self._build(name) if name in changed or name not in former else former[name]
            for name in (STANDARD, *sorted(self.files.dictionaries))
        }

    def _build(self, name: str) -> Dictionary:
        if name == STANDARD:
            return self._build_standard(self.files.added, self.files.removed)
        path, words = self.files.dictionaries[name]
        refuse = partial(refuse_in_file, self._lemmatizer)
        return Dictionary(words.values(), [_source(path)], self._lemmatizer, refuse)

    def _build_standard(self, added: Playable, removed: Playable) -> Dictionary:
        edits = filter(None, (self._settings.add_words, self._settings.remove_words))
        return Dictionary(
            (entry for word, entry in {**added, **self._nouns}.items() if word not in removed),
            [*_SOURCES, *map(_source, edits)],
            self._lemmatizer,
            partial(refuse_in_standard, self._lemmatizer, removed),
            is_standard=True,
        )


def _source(path: Path) -> Source:
    name = path.name.encode(errors="replace").decode()  # a file's name may hold bytes that are not UTF-8
    return Source(f"The operator's file {name}", "Not stated")
