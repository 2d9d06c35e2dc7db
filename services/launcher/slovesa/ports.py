"""Addresses to listen on and to call."""

import errno
import socket

from slovesa_common.errors import StartupError

_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def require_free(host: str, port: int, flag: str) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(
                f"Port {port} is already in use. Free it, or choose another with {flag}."
            ) from None
        raise StartupError(f"Cannot listen on {host}, port {port} (--host, {flag}): {error}") from None


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def local_url(host: str, port: int) -> str:
    """How this machine reaches a server that listens there."""
    return "http://" + address(_LOOPBACK_OF.get(host, host), port)
