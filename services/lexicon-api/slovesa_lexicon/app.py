"""The service's two entry points."""

from functools import partial

from flask import Flask, redirect

from slovesa_common import serving
from slovesa_common.service import create_service
from slovesa_lexicon.api.routes import dictionary_routes
from slovesa_lexicon.lexicon import Lexicon
from slovesa_lexicon.reloading import start_reloading
from slovesa_lexicon.settings import Settings

_DESCRIPTION = (
    "Russian nouns for word games: whether a word can be played and why not, its definitions, and search. "
    "Words are taken as people type them, and come back in lower case with ё as е."
)


def prepare(settings: Settings) -> None:
    """Build what the cache lacks and check the operator's files, so that the next start is quick."""
    Lexicon(settings)


def create_app(settings: Settings) -> Flask:
    lexicon = Lexicon(settings)
    if settings != Settings():
        serving.on_start.append(partial(start_reloading, lexicon))
    routes = dictionary_routes(lexicon)
    app = create_service("Slovesa lexicon-api", _DESCRIPTION, [routes], port=8001)
    app.add_url_rule("/", "home", lambda: redirect("docs"))
    return app
