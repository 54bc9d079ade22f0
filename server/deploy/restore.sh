#!/bin/sh
# Load FILE into the compose stack. With --force after it, delete the data that is there first.
set -eu
file=${1:?usage: restore.sh FILE [--force]}
shift
exec 3<"$file"
compose() { docker compose --project-directory "$(dirname "$0")/../.." "$@"; }
compose stop server-a server-b
trap 'compose up -d' EXIT
compose run --rm -T server-a sh -c 'f=$(mktemp) && cat >"$f" && wordrace restore "$f" "$@"' sh "$@" <&3
