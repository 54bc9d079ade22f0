"""What the two single environments share."""

import warnings

import gymnasium
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from wordrace.gym.arrays import WordraceEnv
from wordrace.gym.text import WordraceTextEnv
from wordrace.words import Dictionary, shipped

HINDI = Dictionary.of("hi", ["पानी", "नानी"], ["रानी"])
GERMAN = Dictionary.of("de", ["größe", "grüße"], any_letters=True)


@pytest.fixture(params=[WordraceEnv, WordraceTextEnv])
def make(request):
    return request.param


def play(env, answer, *words):
    """The reward, `terminated`, `truncated` and `info` of each word."""
    env.reset(options={"answer": answer})
    actions = map(env.words.index, words) if isinstance(env, WordraceEnv) else words
    return [env.step(action)[1:] for action in actions]


@pytest.mark.parametrize("name", ["Wordrace-v0", "WordraceText-v0"])
@pytest.mark.parametrize(
    "task",
    [
        {},
        {"length": 4, "difficulty": "hard", "render_mode": "ansi"},
        {"dictionary": HINDI, "difficulty": "ultra"},
        {"dictionary": GERMAN},
    ],
)
def test_gymnasium_s_checker_has_no_warning(name, task):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(name, **task).unwrapped)


def test_a_win_costs_its_guesses_and_only_the_end_tells_the_answer(make):
    first, last = play(make(max_guesses=2), " CRANE", "trace", "crane")
    assert (first[:3], last[:3]) == ((-1, False, False), (-1, True, False))
    assert ("answer" in first[3], last[3]["answer"]) == (False, "crane")


def test_a_loss_costs_two_more(make):
    steps = play(make(), "crane", *["trace"] * 6)
    assert [step[:3] for step in steps] == [(-1, False, False)] * 5 + [(-3, True, False)]


def test_a_refused_word_costs_a_guess_but_takes_no_row(make):
    env = make(difficulty="hard", max_guesses=2, render_mode="ansi")
    steps = play(env, "crane", "trace", "moist", "crane")
    assert [(step[0], step[3]["refused"]) for step in steps] == [(-1, 0), (-1, 1), (-1, 0)]
    assert env.render() == "1. trace: t=B r=G a=G c=Y e=G\n2. crane: c=G r=G a=G n=G e=G"


@pytest.mark.parametrize("name", ["Wordrace-v0", "WordraceText-v0"])
def test_the_render_mode_that_stable_baselines_asks_for_is_only_warned_of(name):
    with pytest.warns(UserWarning, match="not in the possible render_modes"):
        env = gymnasium.make(name, render_mode="rgb_array").unwrapped
    assert play(env, "crane", "crane")[0][:2] == (-1, True)
    assert env.render() is None


def test_stalling_is_cut_short_when_it_has_cost_a_loss(make):
    env = make(difficulty="hard")
    steps = play(env, "crane", "trace", *["moist"] * 8)
    assert [step[:3] for step in steps] == [(-1, False, False)] * 8 + [(-1, False, True)]
    with pytest.raises(ResetNeeded):
        env.step(env.action_space.sample())


def test_a_seed_draws_the_same_answers_and_never_a_mere_guess(make):
    def answers(seed):
        env = make(dictionary=HINDI, max_guesses=1)
        env.reset(seed=seed)
        for _ in range(30):
            yield env.step(0 if make is WordraceEnv else "रानी")[-1]["answer"]
            env.reset()

    assert list(answers(1)) == list(answers(1)) != list(answers(2))
    assert set(answers(1)) == set(HINDI.answers)


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ({"dictionary": "xx"}, "No dictionary is called 'xx'"),
        ({"dictionary": ["crane"]}, "not a list"),
        ({"length": 3}, "4 to 8 letters, not 3"),
        ({"dictionary": shipped(), "length": 6}, "5 letters, not 6"),
        ({"dictionary": Dictionary("none", 5, (), ())}, "none has no answers"),
        ({"difficulty": "easy"}, "difficulty"),
        ({"max_guesses": 0}, "max_guesses"),
        ({"dificulty": "hard"}, "dificulty"),
    ],
)
def test_a_bad_argument_is_named(make, task, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make(**task)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"answer": "zzzzz"}, "'zzzzz' is not a word of en"), ({"word": "crane"}, "no option 'word'")],
)
def test_a_bad_option_is_named(make, options, message):
    with pytest.raises(ValueError, match=message):
        make().reset(options=options)


@pytest.mark.parametrize("action", [-1, 10**6, 1.5, None])
def test_what_is_no_action_is_an_error(make, action):
    env = make()
    env.reset()
    with pytest.raises(ValueError, match="An action is a word"):
        env.step(action)
