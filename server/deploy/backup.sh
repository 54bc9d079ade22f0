#!/bin/sh
# Save the data of the compose stack to FILE, while it runs. A failure leaves FILE as it was.
set -eu
file=${1:?usage: backup.sh FILE}
umask 077
trap 'rm -f "$file.part"' EXIT
docker compose --project-directory "$(dirname "$0")/../.." run --rm -T --no-deps server-a \
    sh -c 'f=$(mktemp) && wordrace backup "$f" >/dev/null && cat "$f"' </dev/null >"$file.part"
mv "$file.part" "$file"
