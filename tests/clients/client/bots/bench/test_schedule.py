from collections import Counter

from wordrace_client.bots.bench.schedule import drawn, shuffled

ANSWERS = [f"word{number:02}" for number in range(20)]


def test_the_seed_fixes_an_order_of_all_the_answers():
    order = shuffled(ANSWERS, 1)
    assert order == shuffled(ANSWERS, 1) != shuffled(ANSWERS, 2)
    assert order != sorted(order) == ANSWERS


def test_a_sample_is_shuffled_and_has_no_answer_twice():
    sample = shuffled(ANSWERS, 1, sample=10)
    assert len(set(sample)) == 10
    assert sample != sorted(sample)


def test_a_draw_is_even_and_may_repeat_an_answer_at_once():
    draw = drawn(ANSWERS, 1, 10_000)
    assert all(400 < Counter(draw)[answer] < 600 for answer in ANSWERS)
    assert 400 < sum(map(str.__eq__, draw, draw[1:])) < 600
