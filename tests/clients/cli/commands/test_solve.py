import json

import pytest
from click.testing import CliRunner

from tests.support.solving import STUBBORN
from wordrace.rules import Row, score
from wordrace.rules.difficulty import broken_rule
from wordrace.solver import choose
from wordrace_cli.commands.solve.rows import read_row
from wordrace_cli.main import main

ANSWERS = "conch condo comic colon fetus rebus bonus guess quake quite quote queen quiet slate"
GUESSES = "arose colin count congo menus quire fjord"


@pytest.fixture
def solve(write):
    lists = [
        *("--answers", write(ANSWERS.replace(" ", "\n"), "answers.txt") + "#header=no"),
        *("--guesses", write(GUESSES.replace(" ", "\n"), "guesses.txt") + "#header=no"),
    ]

    def solve(arguments="", typed=None):
        command = ["solve", *arguments.split(), *lists]
        return CliRunner().invoke(main, command, input=typed, catch_exceptions=False)

    return solve


@pytest.mark.parametrize(
    "marks", ["GYB", "gy_", "GY-", "210", "GOB", "🟩🟨⬛", "🟩 🟨 ⬜\ufe0f", "🟧🟦⬛"]
)
@pytest.mark.parametrize("separator", [":", " ", ": "])
def test_marks_are_read_as_people_type_them(marks, separator):
    assert read_row(f"CAN\u0303{separator}{marks}") == Row("cañ", "GYB")


@pytest.mark.parametrize(
    ("rows", "candidates", "unlikely"),
    [
        ("arose:00100 colin:22001 count:22010", ["conch", "condo"], ["congo"]),
        ("guess:_yy_g", ["fetus", "rebus"], ["menus"]),
        ("queen:GGYBB", ["quake", "quite", "quote"], ["quire"]),
        ("fight:GBBBB", [], ["fjord"]),
    ],
)
def test_the_words_left(solve, rows, candidates, unlikely):
    advice = json.loads(solve(f"{rows} --json").stdout)
    assert (advice["candidates"], advice["unlikely"]) == (candidates, unlikely)
    assert advice["suggestions"][0]["word"] in (candidates or unlikely)
    shown = solve(rows)
    assert shown.exit_code == 0
    assert " ".join(candidates) in shown.stdout
    assert f"less likely: {unlikely[0]}" in shown.stdout


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ("queen:22110", "No word fits. Check row 1 (queen:GGYYB)."),
        ("slate:BBBBB queen:22110 conch:BBBBB", "No word fits. Check row 2 (queen:GGYYB)."),
        ("slate:BBBBB queen:GGYBB", "No word fits. Check row 2 (queen:GGYBB), or else row 1."),
    ],
)
def test_a_contradiction_names_the_row_to_check(solve, rows, says):
    assert says in solve(rows).stdout
    done = solve(f"{rows} --json")
    assert (done.exit_code, json.loads(done.stdout)["candidates"]) == (1, [])
    assert says in done.stderr


def test_fifteen_guesses_come_best_first_with_what_they_leave(solve):
    suggestions, answers = json.loads(solve("--json").stdout)["suggestions"], ANSWERS.split()
    assert len(suggestions) == 15
    assert suggestions == sorted(suggestions, key=lambda guess: guess["expected_guesses"])
    for guess in suggestions:
        marks = [score(guess["word"], answer) for answer in answers]
        left = sum(marks.count(m) for m in marks if m != "GGGGG") / len(answers)
        assert guess["expected_left"] == pytest.approx(left, abs=0.001)
        assert guess["may_win"] == (guess["word"] in answers)


def test_suggestions_obey_the_difficulty_and_the_last_row(solve):
    def words(flags):
        advice = json.loads(solve(f"queen:GGYBB --json {flags}").stdout)
        return {guess["word"] for guess in advice["suggestions"]}

    rows = [Row("queen", "GGYBB")]
    for difficulty in ("hard", "ultra"):
        legal = {word for word in words("") if not broken_rule(word, rows, difficulty)}
        assert legal <= words(f"--{difficulty}")
        assert not any(broken_rule(w, rows, difficulty) for w in words(f"--{difficulty}"))
    assert words("--max-guesses 2") == {"quake", "quite", "quote"} < words("")


def test_a_conversation_survives_mistakes_and_undoes(solve):
    typed = "undo\nqueen 22110\nundo\nqueen gg\ncat gyb\nqueen\nggybb\nnew\nundo\nquote:22222\n"
    text = solve(typed=typed).stdout
    for part in [
        "14 words left",
        "nothing to undo",
        "Check row 1",
        "14 words left",
        "'queen' needs 5 marks, not 2",
        "'cat' has 3 letters, not 5",
        "Marks for QUEEN>",
        "3 words left: quake quite quote",
        "14 words left",
        "3 words left",
        "Solved in 2.",
    ]:
        assert part in text
        text = text.partition(part)[2]


def test_more_effort_puts_the_experts_choice_first_and_saves_it(write, tmp_path):
    command = [
        *("solve", "--answers", write("\n".join(STUBBORN.answers), "answers.txt") + "#header=no"),
        *("--guesses", write("\n".join(STUBBORN.guesses), "guesses.txt") + "#header=no"),
    ]
    usual, listed, wider = (
        CliRunner().invoke(main, [*command, *flags.split()], catch_exceptions=False)
        for flags in ("--json", "--list --effort 3", "--json --effort 2")
    )
    first = [json.loads(done.stdout)["suggestions"][0]["word"] for done in (usual, wider)]
    assert first[0] != first[1] == choose("expert", STUBBORN, [], effort=2)
    assert usual.stderr == listed.stderr == ""
    assert "The expert's choice comes first" in wider.stderr
    (saved,) = (tmp_path / "home").rglob("openers/*")
    assert first[1] in saved.read_text()


@pytest.mark.parametrize("effort", ["0", "6", "1.5", "high"])
def test_a_bad_effort_is_refused(solve, effort):
    done = solve(f"--json --effort {effort}")
    assert (done.exit_code, done.stdout) == (2, "")
    assert "--effort" in done.stderr
    assert effort in done.stderr


def test_the_first_row_sets_the_length():
    done = CliRunner().invoke(main, ["solve", "planet:GGGGGB", "--json"])
    advice = json.loads(done.stdout)
    assert "planes" in advice["candidates"] + advice["unlikely"]


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ("queen", "Row 1: 'queen' needs its marks"),
        ("queen:GGZBB", "Row 1: 'Z' is no mark"),
        ("queen:GGYBB cat:GGG", "Row 2: 'cat' has 3 letters, not 5"),
        ("q\x1b[2J:GGYBB", "Row 1: 'q\\x1b[2J' is not a word"),
        (":GGYBB", "is not a word"),
        ("cat:GGG", "No answer has 3 letters"),
    ],
)
def test_a_bad_row_gets_one_line(solve, rows, says):
    done = solve(rows)
    assert done.exit_code == 1
    assert says in done.stderr
    assert done.stderr.count("\n") == 1
