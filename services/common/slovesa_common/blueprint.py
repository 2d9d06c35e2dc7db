"""flask-smorest's blueprint, with the contract's conventions built in."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar, cast

import flask_smorest
from marshmallow import Schema

from slovesa_common import problems
from slovesa_common.parsing import Parser
from slovesa_common.problems import ErrorCode

View = TypeVar("View", bound=Callable[..., Any])

# Any route may give these, itself or through the proxy.
_ANYWHERE = (problems.RATE_LIMITED, problems.INTERNAL_ERROR, problems.SERVICE_UNAVAILABLE)


class Decorator(Protocol):
    def __call__(self, view: View, /) -> View: ...


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    """Routes are declared so:

        @routes.post("/v1/things", errors=[NOT_FOUND])
        @routes.arguments(NewThingSchema, example={...})
        @routes.response(201, ThingSchema)
        def create_thing(new): ...

    The function's name becomes the operationId, and its docstring the summary and the description.
    `parameters` documents those of the path, and `headers` those that the view reads for itself.
    """

    ARGUMENTS_PARSER = Parser()

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, description=description)

    def get(self, rule: str, errors: Sequence[Any] = (), **options: Any) -> Decorator:
        return self.operation("GET", rule, errors, **options)

    def post(self, rule: str, errors: Sequence[Any] = (), **options: Any) -> Decorator:
        return self.operation("POST", rule, errors, **options)

    def patch(self, rule: str, errors: Sequence[Any] = (), **options: Any) -> Decorator:
        return self.operation("PATCH", rule, errors, **options)

    def delete(self, rule: str, errors: Sequence[Any] = (), **options: Any) -> Decorator:
        return self.operation("DELETE", rule, errors, **options)

    def arguments(self, schema: type[Schema], **options: Any) -> Decorator:
        # Given the class, webargs would build the schema and its nested ones anew for each request.
        return cast(Decorator, super().arguments(schema(), **options))

    def response(self, status: int, schema: Any = None, **options: Any) -> Decorator:
        """Only document an answer. The view builds it, since dumping a game costs as much as a move."""
        return _only_documenting(self.alt_response(status, schema=schema, success=True, **options))

    def operation(self, method: str, rule: str, errors: Sequence[ErrorCode], **documented: Any) -> Decorator:
        parameters, headers = documented.pop("parameters", None), documented.pop("headers", [])
        unreadable = [problems.MALFORMED_REQUEST, problems.TOO_LARGE] if method in ("POST", "PATCH") else []

        def register(view: View) -> View:
            first, *rest = view.__name__.split("_")
            extras = {
                "x-headers": headers,
                "operationId": first + "".join(map(str.title, rest)),
                "x-errors": [*errors, *unreadable, *_ANYWHERE],
            }
            _only_documenting(self.doc(**documented, **extras))(view)
            self.add_url_rule(rule, view_func=view, methods=[method], parameters=parameters)
            return view

        return register


def _only_documenting(decorator: Decorator) -> Decorator:
    """smorest keeps its notes on a wrapper, which every request would pass through. Put them on the view."""

    def annotate(view: View) -> View:
        vars(view).update({name: x for name, x in vars(decorator(view)).items() if name != "__wrapped__"})
        return view

    return annotate
