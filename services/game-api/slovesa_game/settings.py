"""What an operator sets for game-api and the worker."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    redis_url: str = "redis://127.0.0.1:6379"
    lexicon_url: str = "http://127.0.0.1:8001"
    retention_days: float = 90
    # Requests a minute for one seat or address; None lifts the limit.
    rate_limit: int | None = 1200
    trusted_proxies: int = 0
    max_streams: int = 5000
