import pytest

from slovesa_lexicon.lexicon import Lexicon
from slovesa_lexicon.settings import Settings


@pytest.fixture(scope="session")
def loaded():
    """The service's data in this process, for checks over every word."""
    return Lexicon(Settings())


@pytest.fixture(scope="session")
def standard(loaded):
    return loaded.dictionaries["standard"]
