import pytest

from slovesa_lexicon.lexicon import load_lexicon
from slovesa_lexicon.settings import Settings


@pytest.fixture(scope="session")
def loaded():
    """The service's data in this process, for checks over every word."""
    return load_lexicon(Settings())


@pytest.fixture(scope="session")
def standard(loaded):
    return loaded.dictionaries["standard"]
