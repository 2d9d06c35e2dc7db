"""The cache's own logic, around a tiny build. The real build runs whenever a test starts on a cold cache."""

import shutil
import zlib
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import msgspec
import pytest

from slovesa_lexicon.standard import cache, definitions, word_lists
from slovesa_lexicon.standard.build import Built

TINY = Built([("кот", 4.0, False)], b"", b"", {})


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / "cache" / name)
    return tmp_path / "cache" / "slovesa"


@pytest.fixture
def builds(folder, monkeypatch):
    made = []

    def build_packed():
        made.append(zlib.compress(msgspec.msgpack.encode(TINY)))
        return made[-1]

    monkeypatch.setattr(cache, "build_packed", build_packed)
    return made


def test_only_the_first_start_builds_and_says_so(builds, capsys):
    assert [cache.load_or_build(), cache.load_or_build()] == [TINY, TINY]
    assert len(builds) == capsys.readouterr().err.count("Building") == 1


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-3], lambda data: data[:-1] + b"?"])
def test_a_damaged_file_is_built_again(builds, folder, damage):
    cache.load_or_build()
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [cache.load_or_build(), cache.load_or_build()] == [TINY, TINY]
    assert len(builds) == 2


def test_each_edit_of_a_list_rebuilds_and_old_files_go(builds, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(word_lists, "FOLDER", shutil.copytree(word_lists.FOLDER, tmp_path / "lists"))
    for edit in range(6):
        (tmp_path / "lists" / "supplement.txt").write_text("кот " * edit, encoding="utf-8")
        cache.load_or_build()
    assert (len(builds), len(list(folder.iterdir()))) == (6, 4)


def test_a_new_package_version_rebuilds(builds, monkeypatch):
    cache.load_or_build()
    monkeypatch.setattr(cache, "version", lambda package: "99")
    cache.load_or_build()
    assert len(builds) == 2


def test_a_cache_that_cannot_be_written_does_not_stop_the_start(builds, folder, caplog):
    folder.parent.touch()
    assert cache.load_or_build() == TINY
    assert "cannot be cached" in caplog.text


def test_builds_at_the_same_moment_leave_one_whole_file(builds, folder, monkeypatch):
    together, build = Barrier(4), cache.build_packed
    monkeypatch.setattr(cache, "build_packed", lambda: (together.wait(10), build())[1])
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: cache.load_or_build(), range(4))) == [TINY] * 4
    assert [path.read_bytes() for path in folder.iterdir()] == builds[:1]


def test_without_the_extra_only_our_own_definitions_remain(monkeypatch):
    monkeypatch.setattr(definitions, "find_spec", lambda name: None)
    defined = definitions.Definitions(definitions.index_rows())
    assert (defined.of("ёж"), defined.of("мяч").source) == (([], None), "model")
