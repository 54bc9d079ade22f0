"""Upgrades from format 1. Each takes a record's plain JSON, and gives that of format 2."""

from typing import Any


def game(stored: dict[str, Any]) -> dict[str, Any]:
    """A game, or a job that holds one. Its roster was a few of its own fields."""
    game = stored["game"]
    away = game.pop("gone", [])
    absent = {} if "match" in game else dict.fromkeys(away, 0)
    game["roster"] = {
        "host": game.pop("host"),
        "members": game.pop("seats"),
        "barred": game.pop("barred", []),
        "absent": absent | game.pop("absent", {}),
        "away": away,
    }
    if _is_a_file(game):
        game["list_owner"] = ""
    return stored


def match(stored: dict[str, Any]) -> dict[str, Any]:
    match = stored["match"]
    roster = {
        name: match.pop(name) for name in ("host", "barred", "absent", "away") if name in match
    }
    members = match.pop("members", [])
    seated = any(member["id"] == roster["host"] and not member.get("left") for member in members)
    match["roster"] = roster | {
        "members": members,
        "wait": match.pop("away_ms", 30_000),
        "vacant": bool(match["settings"]["host_plays"]) and not seated,
    }
    if _is_a_file(match):
        match["list_owner"] = roster["host"]  # who gave it is not known, but the match must go on
    return stored


def _is_a_file(played: dict[str, Any]) -> bool:
    return str(played["settings"].get("dictionary")).startswith("file-")
