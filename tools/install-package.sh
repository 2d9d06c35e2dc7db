#!/bin/sh
# Install a system package without asking anything, or else name the one command to run.
# Usage: install-package.sh DEBIAN_NAMES HOMEBREW_NAME
set -eu

if command -v apt-get >/dev/null; then
    if [ "$(id -u)" = 0 ]; then
        as_root=""
    elif sudo -n true 2>/dev/null; then
        as_root="sudo"
    else
        echo "make cannot install $1 without root. Run this, and then make again: sudo apt-get install $1" >&2
        exit 1
    fi
    echo "Installing $1 with apt-get" >&2
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $1 >/dev/null
elif command -v brew >/dev/null; then
    brew install "$2"
else
    echo "$1 is needed. Install it with this system's package manager, and then run make again." >&2
    exit 1
fi
