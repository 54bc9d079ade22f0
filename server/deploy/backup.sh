#!/bin/sh
# Save the data of the compose stack to FILE, or to standard output for -, while it runs. A failure
# leaves FILE as it was. With --force after it, replace a backup of other data, or any other file.
set -eu
file=${1:?usage: backup.sh FILE [--force]}
shift
in_node() { "$(dirname "$0")/in-node.sh" "$@"; }
backup() {
    # If the image is missing, Compose builds it, and prints that where the backup would go.
    in_node true </dev/null >&2
    in_node wordrace backup - "$@"
}
if [ "$file" = - ]; then
    backup "$@" </dev/null
    exit
fi
if [ -e "$file" ] && [ ! -f "$file" ]; then
    echo "$file is not an ordinary file. Name one, or give - for standard output" >&2
    exit 1
fi
part=$(mktemp -- "$file.XXXXXX")
trap 'rm -f -- "$part"' EXIT
if [ -e "$file" ]; then
    backup --in-place-of "$file" "$@" <"$file" >"$part"
else
    backup "$@" </dev/null >"$part"
fi
sync -- "$part"
mv -- "$part" "$file"
