import pytest

from slovesa_common.errors import StartupError
from slovesa_lexicon.settings import Settings
from slovesa_lexicon.word_files import WordFiles


def dictionaries(folder, *names):
    for name in names:
        (folder / name).write_text("кот", encoding="utf-8")
    return {name: path.name for name, (path, _) in WordFiles(Settings(folder)).dictionaries.items()}


def test_only_word_files_count(tmp_path):
    names = ["a.TXT", "мои\u0306.csv", "._a.txt", "~$b.csv", "README.md", "c.dic", "d.json", "e.txt.gz"]
    assert set(dictionaries(tmp_path, *names)) == {"a", "мой", "c", "d", "e"}


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["a.txt", "a.csv"], "would both be"),
        (["standard.txt"], "--add-words"),
        (["a" * 65 + ".txt"], "1 to 64"),
        ([f"{number}.txt" for number in range(101)], "the limit is 100"),
    ],
)
def test_a_folder_that_cannot_be_served_is_refused(tmp_path, names, cause):
    with pytest.raises(StartupError, match=cause):
        dictionaries(tmp_path, *names)


def test_a_fault_in_a_file_that_is_not_plain_text_does_not_stop_the_start(tmp_path, caplog):
    (tmp_path / "package.json").write_text('{"name": "app"}')
    assert dictionaries(tmp_path, "a.txt", "a.json", "a.txt.gz", "standard.dic") == {"a": "a.txt"}
    assert caplog.text.count("It is left out.") == 4
