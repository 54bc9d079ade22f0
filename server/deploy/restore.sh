#!/bin/sh
# Load FILE into the compose stack. With --force after it, delete the data that is there first.
set -eu
file=${1:?usage: restore.sh FILE [--force]}
shift
exec 3<"$file"
compose() { docker compose --project-directory "$(dirname "$0")/../.." "$@"; }
running=$(compose ps --services --status running --status restarting server-a server-b)
trap '[ -z "$running" ] || compose start $running' EXIT
compose stop server-a server-b
compose up --wait --no-recreate redis
compose run --rm -T --no-deps server-a \
    sh -c 'f=$(mktemp) && cat >"$f" && wordrace restore "$f" "$@"' sh "$@" <&3
