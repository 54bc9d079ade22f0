import random

import pytest
from rich.console import Console
from rich.table import Table
from rich.text import Text

from wordrace_client.terminal.text.listing import new_table

NAMES = ["Ada", "Zoë 李", "[b]Bob[/b]", "🦊", "", "Maximiliane von Oberberg"]
WORDS = ["CRANE", "ÉCOLE", "DONAUDAMPFSCHIFF", "漢字"]


@pytest.mark.parametrize("width", [20, 60, 80, 200])
@pytest.mark.parametrize("most_words", [0, 2, 25])
def test_a_long_table_looks_as_rich_would_draw_it(width, most_words):
    chance, table = random.Random(width), new_table(">Place", "Name", ">Solved", "Missed")
    for place in range(45):
        name = Text(chance.choice(NAMES), chance.choice(["", "bold"]))
        missed = ", ".join(chance.choices(WORDS, k=chance.randint(0, most_words)))
        table.add_row(str(place), name, f"{place} of 100", Text(missed))

    def drawn(kind):
        """Each line's characters, and which of them are bold."""
        console = Console(width=width, markup=False, highlight=False)
        parts = [*kind.__rich_console__(table, console, console.options)]
        bold = "".join(part.text for part in parts if part.style and part.style.bold)
        lines = "".join(part.text for part in parts).splitlines()
        return [line.rstrip() for line in lines], bold.replace(" ", "")

    assert drawn(type(table)) == drawn(Table)
