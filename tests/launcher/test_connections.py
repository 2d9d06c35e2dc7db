"""What one client's connections and bodies can cost a web worker."""

import select
import socket
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPResponse

import pytest

from slovesa.server import MAX_CONNECTIONS
from tests.support import processes

WORDS = "/v1/dictionaries/standard/validations"
POST = f"POST {WORDS} HTTP/1.1\r\nHost: here\r\n".encode()
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n"
MEGABYTE = b" " * 2**20


def connect(service, source="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", service.port), timeout=15, source_address=(source, 0))


def answer_on(sock):
    answer = HTTPResponse(sock)
    answer.begin()
    answer.read()
    return answer


@pytest.mark.parametrize("path", [WORDS, "/nothing"])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_huge_body_is_answered_and_not_read(lexicon_api, path, is_chunked):
    framing = "Transfer-Encoding: chunked\r\n\r\n3200000" if is_chunked else "Content-Length: 52428800\r\n"
    with connect(lexicon_api) as sock:
        sock.sendall(f"POST {path} HTTP/1.1\r\nHost: here\r\n{framing}\r\n".encode())
        with pytest.raises(ConnectionError):
            for _ in range(50):
                sock.sendall(MEGABYTE)
        assert answer_on(sock).status == (413 if path == WORDS else 404)


def test_a_client_that_sends_all_before_it_reads_gets_its_413(lexicon_api):
    client = HTTPConnection("127.0.0.1", lexicon_api.port)
    client.request("POST", WORDS, MEGABYTE * 7)
    answer = client.getresponse()
    assert (answer.status, answer.headers["Connection"]) == (413, "close")


def test_a_client_that_asks_first_is_not_told_to_send_a_huge_body(lexicon_api):
    with connect(lexicon_api) as sock:
        sock.sendall(POST + b"Content-Length: 52428800\r\nExpect: 100-continue\r\n\r\n")
        assert sock.recv(12) == b"HTTP/1.1 413"


def test_chunks_cannot_carry_megabytes_beside_a_small_body(lexicon_api):
    with connect(lexicon_api) as sock:
        sock.sendall(POST + b"Transfer-Encoding: chunked\r\n\r\n" + b"1;%b\r\n \r\n" % (b"x" * 8000) * 400)
        assert answer_on(sock).status == 413


@pytest.mark.parametrize(("names", "status"), [("aaaa", 200), ("aaaaa", 413), ("abcdefghij", 200)])
def test_the_lines_of_one_header_are_limited_together(lexicon_api, names, status):
    with connect(lexicon_api) as sock:
        sock.sendall(HEALTH[:-2] + "".join(f"{name}: {'x' * 8000}\r\n" for name in names).encode() + b"\r\n")
        assert answer_on(sock).status == status


def test_a_connection_is_kept_after_a_small_body_that_was_not_needed(lexicon_api):
    with connect(lexicon_api) as sock:
        sock.sendall(b"POST /nothing HTTP/1.1\r\nHost: here\r\nContent-Length: 1048576\r\n\r\n" + MEGABYTE)
        assert answer_on(sock).status == 404
        sock.sendall(HEALTH)
        assert answer_on(sock).status == 200


def crowd_out(service, count, sent):
    """One address opens `count` connections and stalls. Say how many of them the server has closed."""
    with ExitStack() as stack:
        earlier = stack.enter_context(connect(service, "127.0.0.3"))
        crowd = select.poll()
        for _ in range(count):
            sock = stack.enter_context(connect(service, "127.0.0.2"))
            sock.sendall(sent)
            crowd.register(sock, select.POLLIN)
        for sock in (stack.enter_context(connect(service, "127.0.0.4")), earlier):
            sock.sendall(HEALTH)
            assert answer_on(sock).status == 200
        return len(crowd.poll(0))


@pytest.fixture(scope="module")
def small_service():
    """With 400 files it has room for 200 connections."""
    service = processes.lexicon_api()
    service.command = ["sh", "-c", 'ulimit -n 400 && exec "$@"', "sh", *service.command]
    with service:
        yield service


@pytest.mark.parametrize(
    "sent", [b"", POST, POST + b"Content-Length: 10\r\n\r\n{"], ids=["nothing", "head", "body"]
)
def test_stalled_connections_make_room_for_another_address(small_service, sent):
    assert crowd_out(small_service, 150, sent) == 0
    assert 300 <= crowd_out(small_service, 500, sent) < 400


@pytest.mark.slow
def test_so_do_ten_thousand_and_none_is_closed_before_that():
    processes.allow_files(MAX_CONNECTIONS + 500)
    with processes.lexicon_api() as service:
        assert 100 <= crowd_out(service, MAX_CONNECTIONS + 100, b"") <= 103
