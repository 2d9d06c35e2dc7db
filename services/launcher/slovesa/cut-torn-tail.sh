#!/bin/sh
# Cut a half-written commit off Redis's append-only file, and then run Redis.
# Usage: cut-torn-tail.sh DATA_FOLDER REDIS_CHECK_AOF COMMAND...
#
# Redis would cut only the last command, and leave its MULTI open for a later EXEC to apply.
set -eu
folder=$1/appendonlydir
checker=$2
shift 2

manifest=$folder/appendonly.aof.manifest
[ -f "$manifest" ] || exec "$@"
log=$folder/$(awk '$6 == "i" { name = $2 } END { print name }' "$manifest")
report=$("$checker" "$log" 2>&1) && exec "$@"
whole=$(echo "$report" | sed -n 's/.*ok_up_to=\([0-9]*\).*/\1/p')

rest() {
    tail -c "+$((whole + 1))" "$log"
}

# A torn tail is part of one transaction, or of one command. Anything longer may hold acknowledged moves.
is_torn_tail() {
    rest | LC_ALL=C tr '\000' '?' | LC_ALL=C awk '
        NR == 3 && $0 == "MULTI\r" { in_transaction = 1 }
        NR > 1 && /^\*[0-9]+\r$/ && !in_transaction { exit 1 }
        NR > 3 && ($0 == "MULTI\r" || previous == "EXEC\r") { exit 1 }
        { previous = $0 }'
}

if [ -n "$whole" ] && is_torn_tail; then
    copy=$folder/torn-$(date -u +%Y%m%dT%H%M%SZ)-$whole
    rest >"$copy"
    dd if=/dev/null of="$log" bs=1 seek="$whole" 2>/dev/null
    echo "The last write before Redis stopped was incomplete. It was cut off, and is kept in $copy" >&2
else
    echo "$log could not be read to its end, and nothing was cut from it. $checker said: $report" >&2
fi
exec "$@"
