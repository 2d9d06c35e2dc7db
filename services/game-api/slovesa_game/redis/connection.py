"""Talking to Redis: a bounded number of commands at once, scripts, and one error for every failure."""

import hashlib
import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from importlib.resources import files
from typing import Any

from redis import Redis, RedisCluster, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.exceptions import ConnectionError, NoScriptError, RedisClusterException, RedisError
from redis.retry import Retry

from slovesa_common.problems import Problem
from slovesa_game.errors import STORE_UNAVAILABLE
from slovesa_game.redis.address import Address, parse_address

TIMEOUT_SECONDS = 2
# Under redis-py's 100, past which its pools refuse rather than wait.
_MAX_IN_USE = 50

log = logging.getLogger(__name__)


class Connection:
    def __init__(self, url: str) -> None:
        self._address = parse_address(url)
        self._client: Any = None  # made at first use: a Cluster's client cannot be made while it is down
        self._turns = threading.BoundedSemaphore(_MAX_IN_USE)
        self._is_failing = False

    @contextmanager
    def use(self) -> Iterator[Any]:
        if not self._turns.acquire(timeout=TIMEOUT_SECONDS):
            raise STORE_UNAVAILABLE()
        try:
            if self._client is None:
                self._client = _connect(self._address)
            yield self._client
            self._is_failing = False
        except (RedisError, RedisClusterException, OSError) as error:
            if not self._is_failing:
                log.warning("Redis is not answering: %s", error)
            self._is_failing = True
            raise STORE_UNAVAILABLE() from None
        finally:
            self._turns.release()

    @contextmanager
    def subscription(self) -> Iterator[Any]:
        with self.use() as client:
            if isinstance(client, RedisCluster):
                # Unlike a command, a subscription that fails does not make redis-py look for a new primary.
                client.nodes_manager.initialize()
            with closing(client.pubsub()) as subscription:
                yield subscription

    def run(self, script: str, keys: Sequence[str], *args: str | bytes | int) -> Any:
        """Run `lua/SCRIPT.lua`. After a lost reply it is sent once more, so each is safe to run twice."""
        text, digest = _script(script)
        with self.use() as client:
            try:
                return client.execute_command("EVALSHA", digest, len(keys), *keys, *args)
            except NoScriptError:
                return client.execute_command("EVAL", text, len(keys), *keys, *args)

    def is_ready(self) -> bool:
        try:
            with self.use() as client:
                if isinstance(client, RedisCluster):
                    return bool(client.ping(target_nodes=RedisCluster.PRIMARIES))
                return bool(client.ping())
        except Problem:
            return False


@cache
def _script(name: str) -> tuple[bytes, str]:
    folder = files(__package__) / "lua"
    text = (folder / "now.lua").read_bytes() + (folder / f"{name}.lua").read_bytes()
    return text, hashlib.sha1(text, usedforsecurity=False).hexdigest()


def _connect(address: Address) -> Any:
    options: dict[str, Any] = {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        # A timeout is not tried again, for the client is owed a quick answer.
        "retry": Retry(NoBackoff(), 1, supported_errors=(ConnectionError,)),
        "protocol": 2,
    } | address.options
    own_login = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    if address.shape == "cluster":
        nodes = [ClusterNode(*node) for node in address.nodes]  # type: ignore[no-untyped-call]
        return RedisCluster(startup_nodes=nodes, **options)
    if address.shape == "sentinel":
        sentinels = Sentinel(address.nodes, sentinel_kwargs=options | own_login | {"db": 0}, **options)
        return sentinels.master_for(address.group)
    return Redis(*address.nodes[0], **options)
