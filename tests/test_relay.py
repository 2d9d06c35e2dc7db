"""The fault tests count on the relay to lose exactly the replies that they ask it to."""

import socket

from tests.support.relay import Relay


def test_a_request_that_gets_no_reply_leaves_the_fault_for_the_next():
    with socket.create_server(("127.0.0.1", 0)) as listener, Relay(listener.getsockname()[1]) as relay:

        def received(reply):
            with socket.create_connection(("127.0.0.1", relay.port)) as client:
                client.sendall(b"a move")
                with listener.accept()[0] as server:
                    server.recv(100)
                    server.sendall(reply)
                return client.recv(100)

        relay.lose_reply_to(b"move")
        assert (received(b""), relay.lost) == (b"", 0)
        assert (received(b"stored"), relay.lost) == (b"", 1)
        assert (received(b"stored"), relay.lost) == (b"stored", 1)
