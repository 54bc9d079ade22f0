"""Upgrades from format 1. Each takes a record's plain JSON, and gives that of format 2."""

from typing import Any

from wordrace.rules import tiles

Json = dict[str, Any]


def game(stored: Json) -> Json:
    """A game, or a job that holds one. Its roster was a few of its own fields."""
    game = stored["game"]
    with_word(game["secret"], "answer")
    away = game.pop("gone", [])
    absent = {} if "match" in game else dict.fromkeys(away, 0)
    game["roster"] = {
        "host": game.pop("host"),
        "members": game.pop("seats"),
        "barred": game.pop("barred", []),
        "absent": absent | game.pop("absent", {}),
        "away": away,
    }
    if "rematch" in game:  # nothing said how it stood, so its players are offered it
        game["sequel"] = {"status": "lobby", "seated": [s["id"] for s in game["roster"]["members"]]}
    if _is_a_file(game):
        game["list_owner"] = ""
    return stored


def match(stored: Json) -> Json:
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


def with_word(stored: Json, field: str = "word") -> Json:
    """A word was two fields of whatever held it."""
    stored["word"] = {"tiles": stored.pop(field), "spelling": stored.pop("spelling", None)}
    return stored


def challenge(stored: Json) -> Json:
    word = with_word(stored, "answer").pop("word")
    hashes = {len(tiles(word["tiles"])): stored.pop("dictionary_hash")}
    return stored | {"words": [word], "hashes": hashes}


def calendar(stored: Json) -> Json:
    for puzzle in stored.get("puzzles", {}).values():
        with_word(puzzle)
    return stored


def supply(stored: Json) -> Json:
    spellings = stored.pop("spellings", {})
    own = [{"tiles": word, "spelling": spellings.get(word)} for word in stored.get("own", ())]
    return stored | {"own": own}


def _is_a_file(played: Json) -> bool:
    return str(played["settings"].get("dictionary")).startswith("file-")
