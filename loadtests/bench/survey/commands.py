"""What is done on the command line and in the terminal client."""

import asyncio
import shlex

from loadtests.bench.survey.stage import Errand, Stage
from wordrace_server.local_redis.data_dir import DataDir

_LINES = (
    "--help",
    "me",
    "stats",
    "leaderboard",
    "leaderboard bots",
    "league",
    "league {league} --period month",
    "league {league} --text",
    "lists",
    "lists {list}",
    "lists Spare --save words.csv",
    "words words.csv",
    "challenge --list",
    "challenge {homework} --letters",
    "challenge --words homework.csv",
    "results {match}",
    "results {match} --text",
    "results {homework}",
    "results {homework} --text",
    "results {homework} --json",
    "results {homework} --report",
    "results {homework} -o results.csv",
    "results {homework} -o results.xlsx",
    "review {game}",
    "admin status",
    "admin games",
    "admin list",
    "admin leagues",
    "admin rename {bot} Renamed",
    "admin remove {bot} --yes",
    "backup backup.jsonl",
)


async def _run(stage: Stage, line: str, note: str = "") -> None:
    what = f"command: wordrace {line.replace('{', '').replace('}', '')}{note}"
    async with stage.timing(what), stage.terminal(*shlex.split(line)) as terminal:
        await terminal.ends()


def _command(line: str) -> Errand:
    return lambda stage: _run(stage, line)


async def restore_and_serve(stage: Stage) -> None:
    school, folder = stage.school, stage.rig.folder
    (folder / "school.jsonl").symlink_to(school.file)
    for name, of in {"words.csv": "list words", "homework.csv": "homework words"}.items():
        rows = (f'{e["word"]},"{e["clue"]}"\n' for e in school.entries(school.count(of)))
        (folder / name).write_text("word,clue\n" + "".join(rows))
    await _run(stage, "restore school.jsonl")
    async with stage.timing("command: wordrace serve, until it is ready"):
        stage.serve()
    stage.start_guesser()
    await _run(stage, "me sign-in {recovery}")


async def _menu(stage: Stage) -> None:
    async with stage.terminal("home") as terminal:
        await stage.time("terminal: open the menu", terminal.shows("Solo"))
        terminal.press("s")
        await stage.time("terminal: begin a solo game from the menu", terminal.shows("Resign"))


async def _play(stage: Stage) -> None:
    async with stage.terminal("play", "--new", "--length", "5") as terminal:
        await stage.time("terminal: wordrace play", terminal.shows("Resign"))
        terminal.press("qqqqq\r")
        await stage.time("terminal: a guess is refused", terminal.shows("word list"))


def _screen(what: str, line: str, shown: str) -> Errand:
    async def open(stage: Stage) -> None:
        async with stage.terminal(*shlex.split(line)) as terminal:
            await stage.time(f"terminal: {what}", terminal.shows(shown))

    return open


async def stop_and_play_alone(stage: Stage) -> None:
    stage.stop_guesser()
    stage.rig.check()
    async with stage.timing("command: stop the server"):
        stage.rig.nodes[0].__exit__()
    await _run(stage, "admin status", ", with no server running")
    try:
        await _screen("wordrace play, with no server running", "play --new", "Resign")(stage)
    finally:
        # That server stops by itself, and its folder must outlast it.
        await asyncio.to_thread(DataDir(stage.data).wait_for_temporary_server)


ERRANDS = [
    *map(_command, _LINES),
    _menu,
    _play,
    _screen("wordrace match", "match", "/m/"),
    _screen("wordrace watch, of a finished match", "watch {match}", "Quit"),
    _screen("wordrace solve", "solve", "words"),
]
