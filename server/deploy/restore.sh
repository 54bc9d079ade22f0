#!/bin/sh
# Load FILE into the compose stack. With --force after it, replace the data that is there.
set -eu
file=${1:?usage: restore.sh FILE [--force]}
shift
exec 3<"$file"
compose() { docker compose --progress quiet --project-directory "$(dirname "$0")/../.." "$@"; }
running=$(compose ps --services --status running --status restarting server-a server-b)
trap '[ -z "$running" ] || compose start $running' EXIT
compose stop server-a server-b
compose up --wait --no-recreate redis
# The container's own copy of the old data goes with it, so the one to keep is made beside FILE.
case " $* " in *" --force "*)
    old=$(mktemp -- "$file.old-data-$(date +%Y%m%d-%H%M%S)-XXXXXX")
    if said=$("$(dirname "$0")/backup.sh" "$old" 2>&1); then
        set -- "$@" --old-data-also-at "$old"
    else
        rm -f -- "$old"
        case $said in *"no data here"* | *"half of a restore"*) ;; *) echo "$said" >&2; exit 1 ;; esac
    fi
esac
# The file keeps its name in the container, so that messages give that name.
load='cd "$(mktemp -d)" && cat >"$0" && wordrace restore --old-data "$PWD.old" "$@" -- "$0"'
"$(dirname "$0")/in-node.sh" sh -c "$load" "$(basename -- "$file")" "$@" <&3
