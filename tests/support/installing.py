"""Machines other than this one, as far as an installer can tell."""

from pathlib import Path

# ARM Linux has no wheel of dawg2, and its compilers make `char` unsigned.
AS_ON_ARM = {
    "CC": "gcc -funsigned-char",
    "CXX": "g++ -funsigned-char",
    "PIP_NO_BINARY": "dawg2",
    "PIP_NO_CACHE_DIR": "1",  # or pip would keep the faulty build
    "XDG_CONFIG_HOME": str(Path(__file__).with_name("arm")),
}


def has_compiled_dawg(folder):
    (wheel,) = folder.glob("**/[dD][aA][wW][gG]2-*.dist-info/WHEEL")
    return "manylinux" not in wheel.read_text()
