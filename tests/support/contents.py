"""All that a Redis holds, as plain bytes. DUMP would not do: it compresses."""

import zlib
from contextlib import suppress


def contents(redis):
    return b"\n".join(part for key in redis.scan_iter(count=1000) for part in (key, *_values(redis, key)))


def _values(redis, key):
    kind = redis.type(key).decode()
    if kind == "string":
        value = redis.get(key) or b""
        with suppress(zlib.error):
            value = zlib.decompress(value)
        return [value]
    if kind == "hash":
        return [part for pair in redis.hgetall(key).items() for part in pair]
    return {"list": redis.lrange, "zset": redis.zrange, "none": lambda *_: []}[kind](key, 0, -1)


def key_of(redis, part, id):
    """The one key of a game's or a user's part, such as "game" or "events"."""
    (key,) = redis.keys(f"*:{part}:{id}")
    return key


def memory_of(redis, id):
    """One script adds it up, since a worker may replace a key between two commands."""
    script = """
        local bytes = 0
        for _, key in ipairs(redis.call("KEYS", ARGV[1])) do
            bytes = bytes + redis.call("MEMORY", "USAGE", key, "SAMPLES", 0)
        end
        return bytes
    """
    return redis.eval(script, 0, f"*{id}*")
