"""gunicorn's gevent worker, made to stop promptly, to outlast slow clients and to answer in problem+json."""

import contextlib
import gc
import socket
import time
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import gevent
import msgspec
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.http.message import Request
from gunicorn.http.parser import RequestParser
from gunicorn.workers.ggevent import GeventWorker

from slovesa_common import serving

# For a client to send a whole body, and to take each part of an answer.
TRANSFER_SECONDS = 20
# An idle connection may still bring a request that its client has just sent.
_LINGER_SECONDS = 0.3
_TICK_SECONDS = 0.1
_ASCII = bytes(range(128))


class WebWorker(GeventWorker):  # type: ignore[misc]
    _requests_in_hand = 0

    def run(self) -> None:
        # With thousands of streams open a full collection takes 200 ms, and each search would set one off.
        gc.freeze()
        gc.set_threshold(20_000, 5, 20)
        RequestParser.mesg_class = _LenientRequest
        connections = Pool(self.worker_connections)
        servers = [StreamServer(each, partial(self.handle, each), spawn=connections) for each in self.sockets]
        for server in servers:
            server.max_accept = 1  # so that the workers share a burst of connections
            server.start()
        for call in serving.on_start:
            call()
        while self.alive:
            self.notify()
            gevent.sleep(_TICK_SECONDS)

        for server in servers:
            server.close()
        for call in serving.on_stop:
            call()
        connections.join(_LINGER_SECONDS)
        end = time.monotonic() + self.cfg.graceful_timeout
        while self._requests_in_hand and time.monotonic() < end:
            gevent.sleep(_TICK_SECONDS)

    def handle_request(self, listener: object, req: Any, sock: socket.socket, addr: object) -> None:
        sock.settimeout(TRANSFER_SECONDS)
        body, req.body = req.body, _HurriedBody(req.body)
        self._requests_in_hand += 1
        try:
            super().handle_request(listener, req, sock, addr)
        finally:
            self._requests_in_hand -= 1
        if req.body.failed:
            raise StopIteration  # gunicorn's way to close a connection
        req.body = body
        sock.settimeout(None)

    def handle_error(self, req: object, client: socket.socket, addr: object, exc: BaseException) -> None:
        """Answer what never reached the app, quoting none of it: a bad header may hold a token."""
        from slovesa_common import problems

        if isinstance(exc, LimitRequestLine | LimitRequestHeaders):
            problem = problems.Problem(problems.TOO_LARGE, problems.HEAD_TOO_LARGE)
        elif isinstance(exc, ParseException):
            problem = problems.Problem(problems.MALFORMED_REQUEST, problems.NOT_HTTP)
        else:
            self.log.error("unhandled error", exc_info=exc)
            problem = problems.INTERNAL_ERROR()
        status = HTTPStatus(problem.error.status)
        body = msgspec.json.encode(
            problems.problem_body(self.wsgi.extensions["problem_schema"], problem, "en")
        )
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: {problems.MEDIA_TYPE}\r\n"
            f"Content-Length: {len(body)}\r\nAccess-Control-Allow-Origin: *\r\nConnection: close\r\n\r\n"
        )
        with contextlib.suppress(OSError):
            client.sendall(head.encode() + body)


class _LenientRequest(Request):  # type: ignore[misc]
    def parse_request_line(self, line: bytes) -> None:
        """curl sends a Russian word in a query unescaped, which gunicorn would refuse."""
        super().parse_request_line(line if line.isascii() else quote(line, safe=_ASCII).encode())


class _HurriedBody:
    """A body that must arrive in time, however it trickles."""

    def __init__(self, body: Any) -> None:
        self._body = body
        self._end = time.monotonic() + TRANSFER_SECONDS
        self.failed = False

    def read(self, size: int | None = None) -> bytes:
        try:
            with gevent.Timeout(max(self._end - time.monotonic(), 0), TimeoutError):
                return bytes(self._body.read(size))
        except (OSError, ParseException) as error:
            self.failed = True
            raise OSError("the body did not arrive whole") from error
