import gymnasium
import pytest

from wordrace.gym.text import WordraceTextEnv
from wordrace.prompts import prompt
from wordrace.rules import Row, Settings
from wordrace.words import Dictionary, shipped


def test_the_observation_is_the_prompt_with_this_row_s_refusals():
    env = WordraceTextEnv()
    assert env.reset(options={"answer": "crane"})[0] == prompt(Settings(), shipped())
    assert '"zzzzz" was refused: Not in the word list.' in env.step("zzzzz")[0]
    assert env.step(" TRACE\n")[0] == prompt(Settings(), shipped(), [Row("trace", "BGGYG")])


@pytest.mark.parametrize("reply", ["", "I'd say 🦩\x1b[2J" * 999, "ääääää", "ööööö"], ids=len)
def test_any_reply_leaves_the_observation_in_its_space(reply):
    words = Dictionary.of("de", ["größe"], any_letters=True)
    env = WordraceTextEnv(dictionary=words, difficulty="ultra")
    env.reset()
    assert not env.step("grüße")[-1]["refused"]
    for _ in range(8):
        text, _, _, truncated, info = env.step(reply)
        assert info["refused"]
        assert text in env.observation_space
    assert truncated


def test_every_word_is_in_the_action_space():
    words = Dictionary.of("hi", ["पानी", "कल"], ["नानी"])
    assert all(word in WordraceTextEnv(dictionary=words).action_space for word in words.guesses)


def test_games_in_processes_of_their_own_get_their_prompts():
    seen = {}
    for mode in ("sync", "async"):
        envs = gymnasium.make_vec("WordraceText-v0", num_envs=2, vectorization_mode=mode)
        try:
            seen[mode] = [envs.reset(seed=1)[0], envs.step(("trace", "zzzzz"))[0]]
        finally:
            envs.close()
    assert seen["async"] == seen["sync"]
    assert "1. trace:" in seen["async"][1][0]
