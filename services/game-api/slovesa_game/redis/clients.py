"""redis-py's client for each shape of Redis, and sending commands so that replicas confirm them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from redis import Redis, RedisCluster, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.exceptions import AskError, ClusterDownError, ConnectionError, TimeoutError, TryAgainError
from redis.retry import Retry

from slovesa_game.errors import NotReplicated
from slovesa_game.redis.address import Address

TIMEOUT_SECONDS = 2
_REPLICATION_MS = 1000

Argument = str | bytes | int | float
# A command's name, its key if it has one, and its other arguments.
Command = tuple[Argument, ...]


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
        return sentinels.master_for(address.group)
    return Redis(*address.nodes[0], **options)


def tag_of(key: str) -> str:
    return key[: key.find("}") + 1]


def send(client: Any, commands: Sequence[tuple[str, Command]], replicas: int) -> list[Any]:
    """Send each command to the primary of its hash tag, and wait until so many replicas are up to date."""
    if len(commands) == 1 and not replicas:
        return [client.execute_command(*commands[0][1])]
    if not isinstance(client, RedisCluster):
        return _pipeline(client, commands, replicas)
    return _send_to_nodes(client, commands, replicas)


def _send_to_nodes(client: Any, commands: Sequence[tuple[str, Command]], replicas: int) -> list[Any]:
    by_node = defaultdict(list)
    for index, (tag, _) in enumerate(commands):
        by_node[client.get_node_from_key(tag)].append(index)
    replies: dict[int, Any] = {}
    try:
        for node, indexes in by_node.items():
            own = _pipeline(client.get_redis_connection(node), [commands[n] for n in indexes], replicas)
            replies.update(zip(indexes, own, strict=True))
    except (AskError, TryAgainError, ClusterDownError, ConnectionError, TimeoutError) as error:
        client.nodes_manager.initialize()
        if replicas or not isinstance(error, AskError | TryAgainError):
            raise
        # A slot is moving, and only the Cluster's own client follows it.
        return [client.execute_command(*command) for _, command in commands]
    return [replies[index] for index in range(len(commands))]


def _pipeline(node: Any, commands: Sequence[tuple[str, Command]], replicas: int) -> list[Any]:
    pipeline = node.pipeline(transaction=False)
    for _, command in commands:
        pipeline.execute_command(*command)
    if not replicas:
        return list(pipeline.execute())
    # WAIT covers only its own connection's writes. This one makes it cover what was merely read, too.
    pipeline.set(f"{commands[0][0]}:replicated", "")
    pipeline.execute_command("WAIT", replicas, _REPLICATION_MS)
    *replies, _, confirmed = pipeline.execute()
    if confirmed < replicas:
        raise NotReplicated
    return list(replies)
