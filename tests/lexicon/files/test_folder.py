import pytest

from slovesa_common.errors import StartupError
from slovesa_lexicon.files.folder import dictionary_files


def folder_of(folder, *names):
    for name in names:
        (folder / name).touch()
    return folder


def test_only_word_files_count(tmp_path):
    folder = folder_of(tmp_path, "a.TXT", "мои\u0306.csv", "._a.txt", "~$b.csv", "README.md")
    assert list(dictionary_files(folder)) == ["a", "мой"]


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
        dictionary_files(folder_of(tmp_path, *names))
