import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from hypothesis import given, settings
from hypothesis import strategies as st

from wordrace import rules
from wordrace.gym.arrays import WordraceEnv
from wordrace.gym.vector import WordraceVectorEnv
from wordrace.rules.difficulty import broken_rule
from wordrace.words import Dictionary, shipped

DIFFICULTIES = ["normal", "hard", "ultra"]
# Few letters, so that most words repeat some. The last has tiles of several code points.
ALPHABETS = ["ab", "abcd", "äöß", "кот", ("पा", "नी", "क")]


@st.composite
def dictionaries(draw):
    letters, length = st.sampled_from(draw(st.sampled_from(ALPHABETS))), draw(st.integers(2, 7))
    word = st.lists(letters, min_size=length, max_size=length).map("".join)
    answers, guesses = st.lists(word, min_size=1, max_size=8), st.lists(word, min_size=8)
    return Dictionary.of("drawn", draw(answers), draw(guesses), draw(st.booleans()))


def assert_follows_the_rules(words, difficulty, max_guesses, seed, games=4, steps=20):
    """Play at random, then hold each finished episode against the rules and the single game."""
    task = {"dictionary": words, "difficulty": difficulty, "max_guesses": max_guesses}
    envs, single, rng = (
        WordraceVectorEnv(games, **task),
        WordraceEnv(**task),
        np.random.default_rng(seed),
    )
    boards, info = envs.reset(seed=seed)
    episodes, ended, checked = [[] for _ in range(games)], np.zeros(games, bool), 0
    for _ in range(steps):
        actions = [
            rng.choice(np.flatnonzero(mask | (rng.random() < 0.4))) for mask in info["action_mask"]
        ]
        boards, rewards, terminated, truncated, info = envs.step(actions)
        assert boards in envs.observation_space
        results = boards, rewards, terminated, truncated, info["refused"], info["action_mask"]
        for n, result in enumerate(zip(*results, strict=True)):
            if ended[n]:
                assert not any(map(np.any, result[:-1]))
                assert result[-1].all()
                continue
            episodes[n].append((actions[n], result))
            if terminated[n] or truncated[n]:
                assert info["answer"][n] in words.answers
                assert_episode(single, task, info["answer"][n], episodes[n])
                episodes[n], checked = [], checked + 1
        ended = terminated | truncated
    assert checked >= games


def assert_episode(single, task, answer, episode):
    single.reset(options={"answer": answer})
    rows, refusals, limit = [], 0, task["max_guesses"]
    board = np.zeros(single.observation_space.shape, int)
    for action, result in episode:
        word = single.words[action]
        if refused := bool(broken_rule(word, rows, task["difficulty"])):
            refusals += 1
        else:
            marks = rules.score(word, answer)
            board[len(rows), :, 0] = [single.alphabet.index(t) + 1 for t in rules.tiles(word)]
            board[len(rows), :, 1] = [" BYG".index(mark) for mark in marks]
            rows.append(rules.Row(word, marks))
        lost = word != answer and len(rows) == limit
        mask = [not broken_rule(other, rows, task["difficulty"]) for other in single.words]
        ends = word == answer or lost, refusals == limit + 2
        right = board, -3 if lost else -1, *ends, refused, mask
        *alone, info = single.step(action)
        for got in (result, (*alone, info["refused"], info["action_mask"])):
            assert [np.array_equal(*pair) for pair in zip(got, right, strict=True)] == [True] * 6


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@settings(max_examples=25)
@given(words=dictionaries(), max_guesses=st.integers(1, 6), seed=st.integers(0, 999))
def test_it_agrees_with_the_rules(difficulty, words, max_guesses, seed):
    assert_follows_the_rules(words, difficulty, max_guesses, seed)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_it_agrees_on_english(difficulty):
    words = Dictionary.of("some", shipped().answers[::40])
    assert_follows_the_rules(words, difficulty, 6, seed=0, games=3, steps=14)


@pytest.mark.parametrize("letters", [255, 256])
def test_it_agrees_on_an_alphabet_that_fills_a_byte(letters):
    words = Dictionary.of("zh", [chr(0x4E00 + n) + chr(0x4E00 + n // 2) for n in range(letters)])
    words = Dictionary.of("zh", words.answers[-2:], words.answers)
    assert_follows_the_rules(words, "ultra", 2, seed=0, games=2, steps=6)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_large_batch_gives_what_gymnasium_s_own_vector_gives(difficulty):
    """With one answer, the two draw the same words."""
    task = {"dictionary": Dictionary.of("one", ["geese"], shipped().guesses), "render_mode": "ansi"}
    task |= {"difficulty": difficulty, "max_episode_steps": 4, "max_guesses": 3}
    ours, theirs = (gymnasium.make_vec("Wordrace-v0", 40, mode, **task) for mode in (None, "sync"))
    assert type(ours) is WordraceVectorEnv
    assert ours.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    np.testing.assert_equal(ours.reset(), theirs.reset())
    ours.action_space.seed(0)
    for _ in range(10):
        actions = ours.action_space.sample()
        np.testing.assert_equal(ours.step(actions), theirs.step(actions))
    assert ours.render() == theirs.render()


def test_gymnasium_s_wrappers_read_its_episodes():
    envs = DictInfoToList(RecordEpisodeStatistics(WordraceVectorEnv(2)))
    envs.reset(options={"answer": ["crane", "trace"]})
    won, playing = envs.step([envs.unwrapped.words.index("crane")] * 2)[-1]
    assert (won["episode"]["r"], won["answer"]) == (-1, "crane")
    assert set(playing) == {"action_mask", "refused"}


def test_a_reset_mask_begins_only_its_games():
    envs = WordraceVectorEnv(3)
    envs.reset(options={"answer": ["crane", "crane", "trace"]})
    crane = [envs.words.index("crane")] * 3
    envs.step(crane)
    boards, _ = envs.reset(options={"reset_mask": np.array([1, 0, 0], bool), "answer": "moist"})
    assert boards.any(axis=(1, 2, 3)).tolist() == [False, True, True]
    actions = [envs.words.index("moist"), -1, envs.words.index("trace")]
    assert envs.step(actions)[1].tolist() == [-1, 0, -1]
    assert envs.step(crane)[1].tolist() == [0, -1, 0]


def test_a_seed_repeats_the_answers():
    def answers(seed):
        envs = WordraceVectorEnv(20, max_guesses=1)
        envs.reset(seed=seed)
        return envs.step([0] * 20)[-1]["answer"].tolist()

    assert answers(1) == answers(1) != answers(2)


@pytest.mark.parametrize("actions", [[0], [0, -1], [0, 10**6], [0.0, 1.0], ["crane", "trace"]])
def test_bad_actions_are_named_and_play_nothing(actions):
    envs = WordraceVectorEnv(2)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=0)
    with pytest.raises(ValueError, match="action"):
        envs.step(actions)
    assert not envs.step([0, 0])[0][:, 1:].any()
