"""game-api's own Prometheus metrics."""

from collections.abc import Callable, Iterator

from prometheus_client import Counter, Gauge
from prometheus_client.metrics_core import GaugeMetricFamily
from prometheus_client.registry import Collector

from slovesa_common.problems import Problem

MOVES = Counter("slovesa_moves", "Moves stored.", ["kind", "type"])
LEXICON_CALLS = Counter("slovesa_lexicon_calls", "Requests to lexicon-api.", ["outcome"])
OPEN_STREAMS = Gauge("slovesa_open_streams", "Open streams and long polls.", multiprocess_mode="livesum")


class WorkerLag(Collector):
    """Read from Redis at each scrape, so that it grows while no worker runs."""

    def __init__(self, seconds: Callable[[], float]) -> None:
        self._seconds = seconds

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            lag = self._seconds()
        except Problem:
            return
        yield GaugeMetricFamily("slovesa_worker_lag_seconds", "How long the oldest due turn has waited.", lag)
