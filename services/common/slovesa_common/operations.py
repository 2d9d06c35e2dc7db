"""The routes for an operator: health, readiness and metrics."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flask import Response
from marshmallow import fields
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector

from slovesa_common import metrics
from slovesa_common.blueprint import Blueprint
from slovesa_common.fields import Answer, about
from slovesa_common.problems import DependencySchema, ErrorCode, Problem


@dataclass(frozen=True)
class Dependency:
    """Something that a service cannot serve without. `error` is the answer while it is away."""

    name: str
    is_ready: Callable[[], bool]
    error: ErrorCode


class HealthSchema(Answer):
    status = fields.String(metadata=about("Always `ok`.", "ok"))


class ReadinessSchema(HealthSchema):
    dependencies = fields.List(fields.Nested(DependencySchema))


def operations(dependencies: Sequence[Dependency], collectors: Sequence[Collector]) -> Blueprint:
    routes = Blueprint("operations", "Probes and metrics.")

    @routes.get("/healthz")
    @routes.response(200, HealthSchema)
    def get_health() -> dict[str, object]:
        """Say that the process lives"""
        return {"status": "ok"}

    @routes.get("/readyz", errors=[dependency.error for dependency in dependencies])
    @routes.response(200, ReadinessSchema)
    def get_readiness() -> dict[str, object]:
        """Say whether the service can serve, naming each dependency"""
        states = [{"name": dependency.name, "ready": dependency.is_ready()} for dependency in dependencies]
        for dependency, state in zip(dependencies, states, strict=True):
            if not state["ready"]:
                raise Problem(dependency.error, dependency.error.detail, dependencies=states)
        return {"status": "ok", "dependencies": states}

    @routes.get("/metrics")
    @routes.response(200, {"type": "string"}, content_type="text/plain", example="slovesa_open_streams 2.0\n")
    def get_metrics() -> Response:
        """Give Prometheus metrics, summed over workers"""
        return Response(metrics.exposition(collectors), content_type=CONTENT_TYPE_PLAIN_0_0_4)

    return routes
