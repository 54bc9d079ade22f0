"""The ranking: for a person, a spreadsheet, a page or a program."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from wordrace.rules.cost import cost_of_loss
from wordrace.tables import Cell, csv_file, markdown_table, markdown_text
from wordrace_cli.commands.bench.plan import Plan
from wordrace_cli.saving import Kind
from wordrace_client.bots import BotError
from wordrace_client.bots.bench.ranking import FEWEST_GAMES, Gap, Standing
from wordrace_client.bots.bench.results import Result
from wordrace_client.bots.errors import TIMEOUTS_IN_A_ROW, printable
from wordrace_client.bots.usage import Sampling, Usage

_HEADINGS = ["Rank", "Bot", "Score", "Won", "Gap to next (95%)", "ms/guess"]
_TABLE_COLUMNS = (
    "rank bot score games solved mean gap gap_low gap_high gap_clear"
    " crash timeout illegal skipped refusals seconds_per_guess seed note"
)
#: The table has these only if a language model played.
_MODEL_COLUMNS = [field.name for field in (*fields(Sampling), *fields(Usage))]
_GAME_COLUMNS = "bot game answer solved guesses score words forfeit refusals seconds problem"
_LOSSES_SHOWN = 5

RANKING = Kind(
    "a ranking of bots",
    ",".join(_TABLE_COLUMNS.split()) + r"(,llm_\w+)*\r\n"
    r"|Answers: .*\n\n\| Rank \| Bot \| Score \|"
    r'|\{"bot": ".*", "games": \d+, "solved": ',
)
GAMES = Kind("a table of bots' games", ",".join(_GAME_COLUMNS.split()) + r"\r\n")


@dataclass(frozen=True)
class Standings:
    plan: Plan
    ranked: Sequence[Standing]
    unranked: Sequence[BotError]

    def for_screen(self) -> list[RenderableType]:
        table = Table(box=None, pad_edge=False)
        for heading in _HEADINGS:
            if heading == "Bot":
                table.add_column(heading, overflow="fold")
            else:
                table.add_column(heading, justify="right", no_wrap=True)
        for standing in self.ranked:
            table.add_row(*map(Text, _figures(standing, printable(standing.result.bot))))
        parts: list[RenderableType] = ["", table, "", self._legend()]
        for heading, lines in self._notes().items():
            parts += ["", Text(f"{heading}:", "bold"), *(Text(f"  {line}") for line in lines)]
        return parts

    def as_markdown(self) -> bytes:
        rows = (_figures(each, markdown_text(printable(each.result.bot))) for each in self.ranked)
        parts = [
            f"{self.plan.in_words()} {self.plan.seed_in_words()}\n",
            markdown_table(_HEADINGS, ()) + "".join(f"| {' | '.join(row)} |\n" for row in rows),
            f"{self._legend()}\n",
        ]
        for heading, lines in self._notes().items():
            parts += [f"{heading}:\n", "".join(f"- {_list_item(line)}\n" for line in lines)]
        return "\n".join(parts).encode()

    def as_csv(self) -> bytes:
        columns = _TABLE_COLUMNS.split()
        if any(standing.result.sampling for standing in self.ranked):
            columns += [f"llm_{name}" for name in _MODEL_COLUMNS]
        rows = [_cells(standing) for standing in self.ranked]
        rows += [{"bot": printable(e.bot), "note": printable(e.problem)} for e in self.unranked]
        seed = self.plan.seed
        return csv_file(columns, ([*map({**row, "seed": seed}.get, columns)] for row in rows))

    def as_json(self) -> bytes:
        lines = (json.dumps(each.summary() | {"seed": self.plan.seed}) for each in self.ranked)
        return "".join(f"{line}\n" for line in lines).encode()

    def games_as_csv(self) -> bytes:
        return csv_file(_GAME_COLUMNS.split(), self._game_rows())

    def _game_rows(self) -> Iterator[list[Cell]]:
        for result in (standing.result for standing in self.ranked):
            for game in result.played:
                yield [
                    printable(result.bot),
                    game.number,
                    game.answer,
                    int(game.solved),
                    len(game.guesses),
                    game.cost(result.max_guesses),
                    " ".join(game.guesses),
                    game.failure.cause if game.failure else None,
                    game.refusals,
                    round(sum(game.times), 6),
                    printable(game.failure.problem) if game.failure else None,
                ]

    def _legend(self) -> str:
        loss = cost_of_loss(self.ranked[0].result.max_guesses)
        return f"The score is the mean number of guesses, with a lost game counted as {loss}."

    def _lost(self, result: Result) -> str:
        words = list(dict.fromkeys(game.answer for game in result.failures if not game.failure))
        shown = ", ".join(map(self.plan.dictionary.spelt, words[:_LOSSES_SHOWN]))
        more = len(words) - _LOSSES_SHOWN
        return f"{shown} and {more:,} more" if more > 0 else shown

    def _notes(self) -> dict[str, list[str]]:
        named = [(printable(each.result.bot), each.result, each.gap) for each in self.ranked]
        few = len(self.ranked[0].result.played) < FEWEST_GAMES
        notes = {
            f"These cannot be told apart{' in so few games' if few else ''}": [
                f"{name} and {printable(gap.next)}"
                for name, _, gap in named
                if gap and not gap.is_clear
            ],
            "Words not found": [
                f"{name}: {words}" for name, result, _ in named if (words := self._lost(result))
            ],
            "Forfeits": [
                f"{name}: {', '.join(causes)}"
                for name, result, _ in named
                if (causes := [_forfeits(*each) for each in result.forfeits.items() if each[1]])
            ],
            "Words refused": [
                f"{name}: {result.refusals:,}" for name, result, _ in named if result.refusals
            ],
            "Language models": [
                f"{name}: {result.sampling}; {result.usage}"
                for name, result, _ in named
                if result.sampling
            ],
            "Not ranked": [str(error) for error in self.unranked],
        }
        return {heading: lines for heading, lines in notes.items() if lines}


def _figures(standing: Standing, name: str) -> list[str]:
    result = standing.result
    seconds = result.seconds_per_guess
    return [
        str(standing.rank),
        name,
        f"{result.score:.3f}",
        f"{result.solved:,}",
        _gap(standing.gap) if standing.gap else "",
        "" if seconds is None else f"{seconds * 1000:,.2f}",
    ]


def _gap(gap: Gap) -> str:
    if gap.interval is None:
        return f"{gap.mean:.3f}"
    return f"{gap.mean:.3f} ({gap.interval[0]:.3f} to {gap.interval[1]:.3f})"


def _forfeits(cause: str, games: int) -> str:
    how = {
        "crash": "by a crash",
        "timeout": "by a timeout",
        "illegal": "by an illegal word",
        "skipped": f"unplayed after {TIMEOUTS_IN_A_ROW} timeouts in a row",
    }
    return f"{games:,} {how[cause]}"


def _list_item(line: str) -> str:
    """A name that begins with a dash or a number must not begin a list of its own."""
    return re.sub(r"^(\d*)([-+.])", r"\1\\\2", markdown_text(line).lstrip())


def _cells(standing: Standing) -> dict[str, Cell]:
    result, gap = standing.result, standing.gap
    cells: dict[str, Cell] = {
        "rank": standing.rank,
        "bot": printable(result.bot),
        "score": result.score,
        "games": len(result.played),
        "solved": result.solved,
        "mean": result.mean,
        "refusals": result.refusals,
        "seconds_per_guess": result.seconds_per_guess,
    }
    cells.update(result.forfeits.items())
    if result.sampling:
        llm = result.llm | {"answered_by": "; ".join(result.usage.answered_by)}
        cells |= {f"llm_{name}": value for name, value in llm.items()}
    if gap:
        low, high = gap.interval or (None, None)
        cells |= {"gap": gap.mean, "gap_low": low, "gap_high": high, "gap_clear": int(gap.is_clear)}
    return {name: round(c, 6) if isinstance(c, float) else c for name, c in cells.items()}
