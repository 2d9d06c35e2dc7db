"""A TCP relay on loopback that can lose a reply, after its request has been carried out."""

import contextlib
import selectors
import socket
import threading

from tests.support.processes import free_port


class Relay:
    def __init__(self, target_port):
        self.port = free_port()
        self.lost = 0
        self._target = ("127.0.0.1", target_port)
        self._marks = []
        self._watched = {}
        self._lock = threading.Lock()
        self._listener = socket.create_server(("127.0.0.1", self.port))

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        with contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def lose_reply_to(self, mark):
        """Cut the connection in place of the reply to the next request that holds these bytes."""
        self._marks.append(mark)

    def watch(self, mark):
        """A list that gets the sizes of each later request with these bytes, and of its reply."""
        return self._watched.setdefault(mark, [])

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=(self._listener.accept()[0],), daemon=True).start()

    def _carry(self, client):
        with (
            contextlib.suppress(OSError),
            client,
            socket.create_connection(self._target) as server,
            selectors.DefaultSelector() as selector,
        ):
            for near, far in ((client, server), (server, client)):
                near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                selector.register(near, selectors.EVENT_READ, far)
            marks, watching = [], []
            while True:
                for ready, _ in selector.select():
                    data = ready.fileobj.recv(65536)
                    if not data:
                        return
                    if ready.fileobj is client:
                        marks += [mark for mark in list(self._marks) if mark in data]
                        watching = [sizes for mark, sizes in list(self._watched.items()) if mark in data]
                    elif self._loses_reply(marks):
                        return
                    else:
                        marks = []
                    for sizes in watching:
                        sizes.append(len(data))
                    ready.data.sendall(data)

    def _loses_reply(self, marks):
        """A mark is used up by the reply, not the request, since either end may die in between."""
        with self._lock:
            mark = next((mark for mark in marks if mark in self._marks), None)
            if mark:
                self._marks.remove(mark)
                self.lost += 1
            return bool(mark)


# What only a request to store a game holds: the start of the stored format, which is a promise.
A_COMMIT = b'{"format":2'
