"""Flask, without the work for each request that these services have no use for."""

from collections.abc import Callable
from typing import Any

import flask
import msgspec
from flask.json.provider import JSONProvider
from werkzeug.routing import MapAdapter

# The object behind `flask.request`, each use of which costs three calls.
current_request: Callable[[], flask.Request] = flask.request._get_current_object  # type: ignore[attr-defined]


class App(flask.Flask):
    def __init__(self, name: str) -> None:
        super().__init__(name, static_folder=None)
        self.json = _Json(self)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is a coroutine, and Flask would check each of a request's hooks and decorators."""
        return func

    def create_url_adapter(self, request: flask.Request | None) -> MapAdapter | None:
        """No route depends on the host, which Flask would parse twice."""
        if request is None:
            return None
        return MapAdapter(
            self.url_map, "", request.root_path, "", request.scheme, request.path, request.method
        )


class _Json(JSONProvider):
    def dumps(self, obj: Any, **_: Any) -> str:
        return msgspec.json.encode(obj).decode()

    def loads(self, s: str | bytes, **_: Any) -> Any:
        return msgspec.json.decode(s)

    def response(self, *args: Any, **kwargs: Any) -> flask.Response:
        (value,) = args or [kwargs]
        return _JsonResponse(msgspec.json.encode(value), content_type="application/json")


class _JsonResponse(flask.Response):
    def get_wsgi_response(self, environ: dict[str, Any]) -> Any:
        """werkzeug copies and checks the headers again, to correct answers that redirect or have no body."""
        if self.status_code == 200 and environ["REQUEST_METHOD"] != "HEAD":
            return self.response, self.status, [*self.headers]
        return super().get_wsgi_response(environ)
