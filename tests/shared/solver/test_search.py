import pytest

from tests.support.solving import STUBBORN, best_result, experts_result
from wordrace.rules import Row, score
from wordrace.rules.difficulty import broken_rule
from wordrace.solver import advise, choose


def test_more_effort_finds_a_shorter_tree():
    # Effort 1 is played again last, when the wider search's choices are in memory.
    results = [experts_result(STUBBORN, effort=effort) for effort in (1, 2, 5, 1)]
    assert results == [(0, 76), (0, 75), (0, 75), (0, 76)]


@pytest.mark.slow
def test_no_tree_is_shorter_than_the_one_that_more_effort_finds():
    assert experts_result(STUBBORN, effort=2) == best_result(STUBBORN)


@pytest.mark.parametrize("efforts", [(1, 2), (2, 1)])
def test_each_effort_saves_its_own_opener(tmp_path, efforts):
    openers = [choose("expert", STUBBORN, [], effort=effort) for effort in efforts]
    assert openers[0] != openers[1]
    for effort, opener in [*zip(efforts, openers, strict=True)] * 2:
        assert choose("expert", STUBBORN, [], effort=effort, cache_dir=tmp_path) == opener
    assert len(list((tmp_path / "openers").iterdir())) == 2


@pytest.mark.parametrize("effort", [0, -1, 6, 2.0, "2", None])
def test_a_bad_effort_is_named(effort):
    says = f"The effort is a whole number from 1 to 5, not {effort!r}"
    with pytest.raises(ValueError, match=says):
        choose("expert", STUBBORN, [], effort=effort)
    with pytest.raises(ValueError, match=says):
        advise(STUBBORN, [], effort=effort)


@pytest.mark.parametrize("most", [1, 15, 500])
def test_with_more_effort_the_experts_choice_leads_the_advice(most):
    usual = [guess.word for guess in advise(STUBBORN, [], most=most).suggestions]
    first, *rest = (guess.word for guess in advise(STUBBORN, [], most=most, effort=2).suggestions)
    assert first == choose("expert", STUBBORN, [], effort=2) != usual[0]
    assert rest == [word for word in usual if word != first][: most - 1]


@pytest.mark.parametrize("max_guesses", [1, 2, 6])
@pytest.mark.parametrize("difficulty", ["normal", "hard", "ultra"])
def test_advice_with_more_effort_is_legal_even_off_the_list_or_past_the_limit(
    difficulty, max_guesses
):
    for answer in STUBBORN.guesses[::10]:
        rows = [Row("abc", score("abc", answer))]
        advice = advise(STUBBORN, rows, difficulty=difficulty, max_guesses=max_guesses, effort=2)
        best = advice.suggestions[0]
        assert broken_rule(best.word, rows, difficulty) is None
        assert best.may_win or max_guesses != 2
