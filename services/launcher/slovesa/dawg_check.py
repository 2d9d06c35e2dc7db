"""dawg2 has no wheel for ARM Linux, and pip compiles it there into one that misreads every record."""

import shlex
import sys
from importlib.metadata import version

import dawg

from slovesa_common.errors import StartupError


def require_working_dawg() -> None:
    if dawg.BytesDAWG([("key", b"data")])["key"] != [b"data"]:
        raise StartupError(
            "dawg2 was compiled with an unsigned char, as it is on ARM Linux, and cannot read the "
            "dictionary. Compile it again with this command:\n"
            f"CPPFLAGS=-fsigned-char {shlex.quote(sys.executable)} -m pip install "
            f"--force-reinstall --no-cache-dir dawg2=={version('dawg2')}"
        )
