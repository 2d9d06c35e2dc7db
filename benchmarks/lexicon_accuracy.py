"""How often `standard` agrees with a file of labelled words (word, playable, kind), kind by kind.

python -m benchmarks.lexicon_accuracy [FILE]
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

from slovesa_lexicon.lexicon import Lexicon
from slovesa_lexicon.settings import Settings

LABELS = Path(__file__).parents[1] / "tests" / "lexicon" / "labelled_words.tsv"


def main(path: Path) -> None:
    standard = Lexicon(Settings()).dictionaries["standard"]
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    kinds = defaultdict(list)
    for row in csv.DictReader(lines, delimiter="\t"):
        is_right = (standard.look_up(row["word"]).reason is None) == (row["playable"] == "1")
        for kind in (row["kind"], "~all"):
            kinds[kind].append((row["word"], is_right))
    for kind, verdicts in sorted(kinds.items()):
        misses = [word for word, is_right in verdicts if not is_right]
        print(f"{kind.lstrip('~'):22}{len(verdicts) - len(misses):5} of {len(verdicts):<5}", *misses)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else LABELS)
