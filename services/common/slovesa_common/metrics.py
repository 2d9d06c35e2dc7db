"""The Prometheus metrics that both services keep."""

import os
from collections.abc import Iterable
from functools import cache

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest, multiprocess
from prometheus_client.registry import Collector

REQUESTS = Counter("slovesa_requests", "Requests answered.", ["operation", "status"])
LATENCY = Histogram(
    "slovesa_request_seconds",
    "Time to the first byte of an answer.",
    ["operation"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30),
)
REFUSALS = Counter("slovesa_refusals", "Problems answered, by their code.", ["code"])


# Finding a labelled series costs more than adding to it.
_requests, _latency = cache(REQUESTS.labels), cache(LATENCY.labels)


def count_request(operation: str, status: int, seconds: float) -> None:
    _requests(operation, status).inc()
    _latency(operation).observe(seconds)


def exposition(collectors: Iterable[Collector]) -> bytes:
    """Every metric as text. Under gunicorn each worker writes files to one folder, which are summed here."""
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    for collector in collectors:
        registry.register(collector)
    return generate_latest(registry)
