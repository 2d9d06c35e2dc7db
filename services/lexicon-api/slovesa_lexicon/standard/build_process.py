"""The build, in a process of its own: Python would not return the 200 MB that it uses to the system."""

import os
import signal
import subprocess
import sys
import threading
import zlib

import msgspec

from slovesa_common.errors import StartupError
from slovesa_lexicon.standard.build import Built, build


def build_packed() -> bytes:
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout
        content: bytes = child.stdout.read()
        status = child.wait()
    if status:
        raise StartupError(
            f"The standard dictionary could not be built (exit status {status}). "
            "It takes about 250 MB of memory; any other cause is printed above."
        )
    return content


def unpack(content: bytes) -> Built:
    """Damaged content fails zlib's checksum."""
    return msgspec.msgpack.decode(zlib.decompress(content), type=Built)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # the pipe closes however the parent dies
    os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sys.stdout.buffer.write(zlib.compress(msgspec.msgpack.encode(build()), level=1))
