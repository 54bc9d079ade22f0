import json
import shlex
import sys
from dataclasses import replace

import pytest

from wordrace.rules import Row, Settings
from wordrace.words import Dictionary
from wordrace_client.bots import BotCrashed, BotSpec, IllegalWord, Refused, Turn

WORDS = Dictionary.of("test", ["brace", "crane", "grace", "slate"], ["cease", "crate", "trace"])
TURN = Turn("one", Settings(difficulty="hard"), WORDS, (Row("trace", "BGGYG"),))
STUBBORN = "def guess(turn): return ['ZZZZZ', None, 'cease', 'crane'][len(turn.refused)]"
REFUSED = (
    Refused("ZZZZZ", "Not in word list"),
    Refused("None", "Not a word"),
    Refused("cease", "2nd letter must be R"),
)


def program(path, **options):
    return BotSpec.command(shlex.join([sys.executable, path])).load(**options)


async def test_an_illegal_word_is_asked_again_with_the_refusals(write):
    async with BotSpec.named(write(STUBBORN)).load(retries=3) as bot:
        answer = await bot.answer(TURN)
        assert (answer.word, answer.refused) == ("crane", REFUSED)
        assert await bot.guess(TURN) == "crane"


@pytest.mark.parametrize("retries", [0, 1, 2])
async def test_the_error_after_the_last_retry_has_every_refusal(write, retries):
    async with BotSpec.named(write(STUBBORN)).load(retries=retries) as bot:
        with pytest.raises(IllegalWord) as caught:
            await bot.answer(TURN)
    assert caught.value.refused == REFUSED[: retries + 1]


async def test_a_crash_is_not_asked_again(write):
    path = write("def guess(turn): return ['ZZZZZ', 0, 'crane'][len(turn.refused)] or 1 / 0")
    async with BotSpec.named(path).load(retries=5) as bot:
        with pytest.raises(BotCrashed) as caught:
            await bot.answer(TURN)
    assert caught.value.refused == REFUSED[:1]


async def test_an_exception_that_cannot_be_put_in_words_is_a_crash_like_any_other(write):
    path = write("class Odd(Exception): __str__ = None\ndef guess(turn): raise Odd")
    async with BotSpec.named(path).load() as bot:
        with pytest.raises(BotCrashed, match="raised Odd"):
            await bot.guess(TURN)


async def test_a_retry_is_told_the_time_that_is_left_now(write):
    path = write("def guess(turn): return 'crane' if turn.time_left < 60 else 'zzzzz'")
    async with BotSpec.named(path).load(retries=1) as bot:
        assert await bot.guess(replace(TURN, time_left=60)) == "crane"


async def test_a_program_keeps_its_memory_for_a_retry(write, tmp_path):
    path = write("""
        input(), input()
        print("zzzzz", flush=True)
        with open(__file__ + ".turn", "w") as file:
            file.write(input())
        print("crane", flush=True)
    """)
    async with program(path, retries=1) as bot:
        assert await bot.guess(TURN) == "crane"
    turn = json.loads((tmp_path / "bot.py.turn").read_text())
    assert turn["refused"] == [{"word": "zzzzz", "reason": "Not in word list"}]
    assert '"zzzzz" was refused: Not in word list.' in turn["prompt"]


async def test_a_line_after_chatter_is_not_taken_for_the_retry(write):
    path = write("""
        import json, sys
        input()
        for line in sys.stdin:
            print("crane" if json.loads(line)["refused"] else "Let me see\\nbrace", flush=True)
    """)
    async with program(path, retries=1) as bot:
        assert await bot.guess(TURN) == "crane"


def test_the_prompt_has_the_board_and_the_refusals_but_no_candidate():
    text = replace(TURN, refused=REFUSED).prompt
    assert "1. trace: t=B r=G a=G c=Y e=G" in text
    assert '"cease" was refused: 2nd letter must be R.' in text
    assert TURN.candidates == ["crane"]
    assert "crane" not in text
