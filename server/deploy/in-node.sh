#!/bin/sh
# For backup.sh and restore.sh: run a command in a node's container of its own, with its status.
set -eu
name=wordrace-job-$(date +%s)-$$
# Not `run --rm`, with which Podman 4.3 reports success whatever the command did.
trap 'docker rm --force "$name" >/dev/null 2>&1 || true' EXIT
trap 'exit 1' HUP INT TERM
COMPOSE_IGNORE_ORPHANS=true docker compose --progress quiet \
    --project-directory "$(dirname "$0")/../.." run --name "$name" -T --no-deps server-a "$@"
