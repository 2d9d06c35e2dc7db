"""Write both services' OpenAPI documents into `openapi/`."""

from pathlib import Path

import slovesa_game.app
import slovesa_game.settings
import slovesa_lexicon.app
import slovesa_lexicon.settings

APPS = {
    "game-api": slovesa_game.app.create_app(slovesa_game.settings.Settings()),
    "lexicon-api": slovesa_lexicon.app.create_app(slovesa_lexicon.settings.Settings()),
}

for name, app in APPS.items():
    document = app.test_client().get("/openapi.json").data
    (Path(__file__).parents[1] / "openapi" / f"{name}.json").write_bytes(document)
