"""redis-py's client for each shape of Redis."""

from typing import Any

from redis import Redis, RedisCluster, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.exceptions import ConnectionError
from redis.retry import Retry

from slovesa_game.redis.address import Address

TIMEOUT_SECONDS = 2


def connect(address: Address) -> Any:
    options: dict[str, Any] = {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        # A timeout is not retried, so that the client gets a quick answer.
        "retry": Retry(NoBackoff(), 1, supported_errors=(ConnectionError,)),
        "protocol": 2,
    } | address.options
    own_login = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    if address.shape == "cluster":
        nodes = [ClusterNode(*node) for node in address.nodes]  # type: ignore[no-untyped-call]
        return RedisCluster(startup_nodes=nodes, **options)
    if address.shape == "sentinel":
        sentinels = Sentinel(address.nodes, sentinel_kwargs=options | own_login | {"db": 0}, **options)
        return sentinels.master_for(address.group, redis_connect_func=_require_primary)
    return Redis(*address.nodes[0], **options)


def _require_primary(connection: Any) -> None:
    """In a failover a sentinel may still name the old primary, which would answer from old data, or none.

    Asking once is enough, since Sentinel disconnects a node's clients when it changes its role.
    """
    connection.on_connect()
    connection.send_command("HELLO")  # unlike ROLE, it is open to every Redis user
    reply = connection.read_response()
    if reply[reply.index(b"role") + 1] != b"master":
        raise ConnectionError("the node that the sentinels name is a replica")
