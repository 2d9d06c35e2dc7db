import pytest


@pytest.mark.parametrize(
    ("header", "is_russian"),
    [
        ("ru", True),
        ("RU_ru", True),
        ("ru-RU, en;q=0.5", True),
        ("ru-RU,en-US;q=0.8,en;q=0.7", True),
        ("de, ru;q=0.2, en;q=0.1", True),
        ("en-US, ru;q=0.1", False),
        ("ru;q=0", False),
        ("*", False),
        (";;q=", False),
    ],
)
def test_the_language_is_the_one_that_is_wanted_most(lexicon, header, is_russian):
    detail = lexicon.get("/nothing", headers={"Accept-Language": header}).json()["detail"]
    assert detail.isascii() != is_russian


def test_only_the_start_of_a_long_list_of_languages_is_read(lexicon):
    assert (
        lexicon.get("/nothing", headers={"Accept-Language": "de," * 2000 + "ru"}).json()["detail"].isascii()
    )
    assert (
        not lexicon.get("/nothing", headers={"Accept-Language": "ru" + ",de" * 2000})
        .json()["detail"]
        .isascii()
    )
