#!/bin/sh
# Put promtool at .tools/promtool: the one on the path, or else Debian's, unpacked so that no server starts.
set -eu
mkdir -p .tools/prometheus
cd .tools/prometheus
if ! found=$(command -v promtool); then
    if ! command -v apt-get >/dev/null; then
        echo "This needs promtool, which comes with Prometheus. Put it on the path, and run make again." >&2
        exit 1
    fi
    [ "$(id -u)" != 0 ] || apt-get update -qq
    apt-get download -qq promtool 2>/dev/null || apt-get download -qq prometheus
    dpkg-deb --extract ./*.deb .
    found=$PWD/usr/bin/promtool
fi
ln -sf "$found" ../promtool
