"""The little that the client works out for itself equals the Python packages."""

import random

import msgspec

from tests.clients.web.tab import in_browser
from tests.support.chat_names import SAFE, WIDEST
from tests.support.languages import CASES
from wordrace import rules
from wordrace.chat import chat_message, chat_text
from wordrace.rules import marks, sharing, spelling
from wordrace.rules.days import puzzle_date
from wordrace.rules.languages import LANGUAGES, spelling_of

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
    "ＣＲＡＮＥ",
    "I\u0307I\u0131i\u0307",
    "\u200fﻻـكى\u200c",
    "ẞŒĲ",
    "и\u0306е\u0308а\u0301",
    "",
    *(text for case in CASES for text in (case.answer, case.typed)),
]


@in_browser
async def test_key_colours_win_words_and_share_text(phone):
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
            language=draw.choice([None, "fr", "he", "ar", "fa"]),
            series=draw.choice([None, "fr"]),
        )
        note = draw.choice(["", "practice"])
        games.append((settings, rows, draw.random() < 0.5, spelling_of(settings.language), note))

    tab = await (await phone()).open()
    await tab.with_source()
    shown = await tab.page.evaluate(
        """async games => {
            const m = await import("/js/text/marks.js");
            return JSON.parse(games).map(([settings, rows, contrast, spelling, note]) => [
                Object.fromEntries(m.keyMarks(rows)),
                m.winMessage(rows.length || 1, settings.max_guesses),
                m.shareText(settings, rows, contrast, spelling, note),
            ]);
        }""",
        msgspec.json.encode(games).decode(),
    )
    assert shown == [
        [
            marks.keyboard(rows),
            sharing.win_message(len(rows) or 1, settings.max_guesses) + "!",
            sharing.share_text(settings, rows, contrast, note),
        ]
        for settings, rows, contrast, _, note in games
    ]


@in_browser
async def test_every_languages_spelling(phone):
    tables = list(LANGUAGES.values())
    letters = sorted({c for table in tables for c in (*table.letters, *table.folds)})
    letters += [*map(str.upper, letters), *"\u0301\u0308\u05b8\u064e\u0654\u200e "]
    draw = random.Random(15)
    texts = TEXTS + letters + ["".join(draw.choices(letters, k=4)) for _ in range(150)]

    tab = await (await phone()).open()
    await tab.with_source()
    spelt = await tab.page.evaluate(
        """async given => {
            const s = await import("/js/text/spelling.js");
            const [tables, texts] = JSON.parse(given);
            return JSON.stringify(tables.map(table => texts.map(text => {
                const word = s.fold(text, table);
                return [word, s.tiles(word), s.shown(word, table), s.upper(word, table)];
            })));
        }""",
        msgspec.json.encode([tables, texts]).decode(),
    )
    for table, words in zip(tables, msgspec.json.decode(spelt), strict=True):
        assert words == [
            [word, list(spelling.tiles(word)), table.shown(word), table.upper(word)]
            for word in map(table.fold, texts)
        ], table.language


@in_browser
async def test_the_date_of_a_puzzle(phone):
    numbers = [0, 195, 196, 985, 1000, 5000]
    tab = await (await phone(timezone_id="Pacific/Kiritimati")).open()
    await tab.with_source()
    shown = await tab.page.evaluate(
        "async all => all.map((await import('/js/text/wording.js')).puzzleDate)", numbers
    )
    assert shown == [f"{day.day} {day:%B %Y}" for day in map(puzzle_date, numbers)]


@in_browser
async def test_text_for_a_chat(phone):
    draw = random.Random(24)
    names = [*SAFE, *("".join(draw.choices("".join(SAFE), k=6)) for _ in range(500))]
    rows = [f"{number} {WIDEST * (number % 5)}." for number in range(200)]
    tab = await (await phone()).open()
    await tab.with_source()
    shown = await tab.page.evaluate(
        """async ([names, rows]) => {
            const m = await import("/js/text/chat.js");
            return [names.map(m.chatText), m.chatMessage(["a"], rows, ["z"])];
        }""",
        [names, rows],
    )
    assert shown == [[*map(chat_text, names)], chat_message(["a"], rows, ["z"])]
