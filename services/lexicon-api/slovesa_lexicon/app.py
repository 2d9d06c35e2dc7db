"""The service's two entry points."""

from flask import Flask, redirect

from slovesa_common.service import create_service
from slovesa_lexicon.api.routes import dictionary_routes
from slovesa_lexicon.lexicon import load_lexicon
from slovesa_lexicon.settings import Settings

_DESCRIPTION = (
    "Russian nouns for word games: whether a word can be played and why not, its definitions, and search. "
    "Words are taken as people type them, and come back in lower case with ё as е."
)


def prepare(settings: Settings) -> None:
    """Build what the cache lacks and check the operator's files, so that a start is quick and sure."""
    load_lexicon(settings)


def create_app(settings: Settings) -> Flask:
    routes = dictionary_routes(load_lexicon(settings))
    app = create_service("Slovesa lexicon-api", _DESCRIPTION, [routes], port=8001)
    app.add_url_rule("/", "home", lambda: redirect("docs"))
    return app
