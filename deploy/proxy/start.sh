#!/bin/sh
# Run nginx with as many connections as the engine grants files for.
# When they run short nginx closes idle ones to make room, which it cannot do once it is out of files.
set -eu
ulimit -Sn 65536 2>/dev/null || ulimit -Sn "$(ulimit -Hn)"
# A connection that sends a large body takes a temporary file too.
echo "worker_connections $(($(ulimit -Sn) / 2));" >/tmp/connections.conf
exec nginx -e stderr -c "$(dirname "$0")/nginx.conf" -g "daemon off;"
