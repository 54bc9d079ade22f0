"""The little that the client works out for itself equals the Python packages."""

import random

import msgspec

from tests.clients.web.tab import in_browser
from wordrace import rules
from wordrace.rules import marks, sharing, spelling

TEXTS = [
    "Größe",
    " CRANE ",
    "n\u0303andu",
    "İzmir",
    "ΛΟΓΟΣ",
    "λόγος",
    "Ёжик",
    "नमस्ते",
    "שלום",
    "ǆep",
]


@in_browser
async def test_spelling_key_colours_win_words_and_share_text(phone):
    draw = random.Random(6)
    games = []
    for _ in range(300):
        limit = draw.randint(1, 9)
        answer, *words = ["".join(draw.choices("abßñ", k=3)) for _ in range(draw.randint(1, limit))]
        rows = [rules.Row(w, marks.score(w, answer)) for w in words + [answer] * draw.randint(0, 1)]
        settings = rules.Settings(
            max_guesses=limit,
            number=draw.choice([None, 0, 1234]),
            difficulty=draw.choice(["normal", "hard", "ultra"]),
        )
        games.append((settings, rows, draw.random() < 0.5))

    tab = await (await phone()).open()
    shown, spelt = await tab.page.evaluate(
        """async ([games, texts]) => {
            const m = await import("/static/js/text/marks.js");
            const s = await import("/static/js/text/spelling.js");
            return [
                JSON.parse(games).map(([settings, rows, contrast]) => [
                    Object.fromEntries(m.keyMarks(rows)),
                    m.winMessage(rows.length || 1, settings.max_guesses),
                    m.shareText(settings, rows, contrast),
                ]),
                texts.map(s.normalize).map(word => [s.tiles(word), s.upper(word)]),
            ];
        }""",
        [msgspec.json.encode(games).decode(), TEXTS],
    )
    assert shown == [
        [
            marks.keyboard(rows),
            sharing.win_message(len(rows) or 1, settings.max_guesses) + "!",
            sharing.share_text(settings, rows, contrast),
        ]
        for settings, rows, contrast in games
    ]
    words = map(spelling.normalize, TEXTS)
    assert spelt == [[list(spelling.tiles(word)), spelling.upper(word)] for word in words]


@in_browser
async def test_the_date_of_a_puzzle(phone):
    numbers = [0, 195, 196, 985, 1000, 5000]
    tab = await (await phone(timezone_id="Pacific/Kiritimati")).open()
    shown = await tab.page.evaluate(
        "async all => all.map((await import('/static/js/text/wording.js')).puzzleDate)", numbers
    )
    assert shown == [f"{day.day} {day:%B %Y}" for day in map(rules.puzzle_date, numbers)]
