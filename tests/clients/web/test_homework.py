"""Homework, from the teacher's form to the pupil's summary."""

import datetime
import re
import time
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from tests.clients.web.tab import in_browser
from tests.support.servers import Server
from tests.support.waiting import eventually
from wordrace_client import NotFound

pytestmark = in_browser

WORDS = [
    {"word": "crane", "clue": "A <b>tall</b> bird"},
    {"word": "planet", "clue": "כוכב לכת"},
    {"word": "slate", "clue": "On a roof"},
]
ZONE = "Pacific/Auckland"


def clue(tab):
    return tab.page.get_by_role("note", name="Clue")


def pupils(tab):
    return tab.page.locator("ul.list .name")


async def made_by(tab, teacher):
    await tab.sees("Link for pupils")
    return await teacher.challenge(tab.page.url.rpartition("/")[2])


async def test_the_form_keeps_what_was_typed_and_closes_by_the_teachers_clock(phone, sdk):
    lee = await sdk("Ms Lee")
    saved = await lee.create_list("Week 3", WORDS)
    tab = await (await phone(lee, timezone_id=ZONE)).open(f"lists/{saved.id}/homework")
    await tab.fill("Title", "For Monday")
    await tab.choose("With the answer")
    await tab.choose("Shuffled")
    await tab.fill("Guesses", "4")
    await tab.fill("Closing date", "2020-01-31")
    await tab.press("Set homework")
    await tab.sees("The closing date is in the past", ZONE)

    await tab.page.reload()
    day = datetime.date.today() + datetime.timedelta(days=9)
    await tab.fill("Closing date", day.isoformat())
    await lee.delete_list(saved.id)
    await tab.press("Set homework")
    await tab.sees("This list has been deleted")
    await tab.press("Set homework")
    made = await made_by(tab, lee)
    assert (made.title, made.clues, made.shuffle) == ("For Monday", "after", True)
    assert (made.settings.max_guesses, [one.clue for one in made.words]) == (
        4,
        [one["clue"] for one in WORDS],
    )
    closes = datetime.datetime.combine(day, datetime.time(23, 59), ZoneInfo(ZONE))
    assert made.closes_at == 1000 * closes.timestamp()

    await tab.press("Title and date")
    await expect(tab.page.get_by_label("Closing date")).to_have_value(day.isoformat())
    await tab.page.get_by_label("Time", exact=True).fill("23:00")
    await tab.press("Save")
    await tab.sees(re.compile("Closes .* 23:00"))
    assert (await lee.challenge(made.id)).closes_at == made.closes_at - 59 * 60_000
    await (await tab.open(f"lists/{saved.id}/homework")).sees("You have no such list")


async def test_a_long_list_is_set_in_parts(phone, sdk):
    lee = await sdk("Ms Lee")
    words = [f"z{a}{b}" for a in "abcdefghijk" for b in "abcdefghij"]
    saved = await lee.create_list("Term", words)
    tab = await (await phone(lee)).open(f"lists/{saved.id}/homework")
    await tab.sees("This list has 110 words, and homework takes up to 100")
    await tab.fill("To word", "110")
    await tab.press("Set homework")
    await tab.sees("homework takes at most 100")
    await tab.fill("From word", "101")
    await tab.press("Set homework")
    assert [one.word for one in (await made_by(tab, lee)).words] == words[100:]
    # The invitation may be on a wall, so the word is behind a press.
    cause = tab.page.get_by_text("no words of the same length as “zka”")
    await expect(cause).to_be_hidden()
    await tab.page.get_by_text("Any letters are a guess").click()
    await expect(cause).to_be_visible()


async def test_a_newcomer_plays_it_through_over_two_visits(phone, sdk):
    lee = await sdk("Ms Lee")
    made = await lee.create_challenge(words=WORDS, title="Week 3")
    tab = await (await phone()).open(f"c/{made.id}")
    await tab.sees("Week 3", "Homework from Ms Lee", "3 words")
    await tab.give_name("Bob")
    await tab.sees("Word 1 of 3")
    await expect(clue(tab)).to_have_text(WORDS[0]["clue"])
    await tab.guess("crane")
    await tab.press("Next word")
    await expect(clue(tab)).to_have_css("direction", "rtl")
    await tab.guess("plants")

    later = await (await tab.another()).open()
    await tab.page.close()
    await later.sees("Your homework", "1 of 3 done")
    await later.press("Week 3")
    await later.sees("You solved 1 of 1")
    await expect(later.page.locator("#app")).not_to_contain_text(re.compile("planet|slate|roof"))
    await later.press("Carry on")
    await later.has_rows("plants")
    await later.press("Give up")
    await later.sees("it counts as missed")
    await later.press("Give up", "Next word")
    await later.guess("crane", "slate")
    await later.press("See how you did")
    await later.sees("All done!", "You solved 2 of 3")
    await expect(later.page.locator("ol.list small")).to_have_text(
        ["Solved in 1", "Gave up", "Solved in 2"]
    )
    (bob,) = (await lee.challenge(made.id)).pupils
    assert (bob.name, bob.done, bob.solved) == ("Bob", 3, 2)


async def test_a_name_for_it_leaves_the_usual_one_and_a_late_clue_waits(phone, sdk):
    lee, rude = await sdk("Ms Lee"), await sdk("Fuck")
    made = await lee.create_challenge(words=WORDS, clues="after")
    tab = await (await phone(rude)).open(f"c/{made.id}")
    await tab.press("Start")
    await tab.sees("That name cannot be used in a class")
    await tab.give_name("Cassandra")
    await tab.guess("slate")
    await expect(clue(tab)).to_have_count(0)
    await tab.guess("crane")
    await expect(clue(tab)).to_have_text(WORDS[0]["clue"])
    await tab.press("Replay")
    await tab.sees("Checked", WORDS[0]["clue"])
    assert [one.name for one in (await lee.challenge(made.id)).pupils] == ["Cassandra"]
    assert (await rude.me()).name == "Fuck"


async def test_after_it_closes_only_a_begun_word_is_played_until_the_date_moves(phone, sdk):
    lee, bob = await sdk("Ms Lee"), await sdk("Bob")
    made = await lee.create_challenge(words=WORDS)
    await bob.play_challenge(made.id)
    await lee.change_challenge(made.id, closes_at=int(1000 * time.time()) + 2000)

    async def closed():
        return (await lee.challenge(made.id)).closed

    await eventually(closed)
    await (await (await phone()).open(f"c/{made.id}")).sees("This homework has closed")
    tab = await (await phone(bob)).open(f"c/{made.id}")
    await tab.press("Carry on")
    await tab.guess("crane")
    await tab.press("Next word")
    await tab.sees("Closed", "You solved 1 of 1")
    await expect(tab.control("Carry on")).to_have_count(0)

    teacher = await (await phone(lee)).open(f"c/{made.id}")
    await teacher.press("Title and date")
    await teacher.fill("Closing date", "")
    await teacher.press("Save")
    await teacher.sees("No closing date")
    await tab.set_hidden(False)
    await tab.press("Carry on")
    await tab.sees("Word 2 of 3")


async def test_the_teacher_follows_more_pupils_than_fit_a_page_and_renames_one(phone, sdk):
    lee = await sdk("Ms Lee")
    made = await lee.create_challenge(words=WORDS, title="Week 3")
    tab = await (await phone(lee)).open()
    await tab.sees("Homework that you gave")
    await tab.press("Week 3")
    await tab.sees("Nobody has begun yet", "A recovery code lets you back in")
    for name in [*(f"Pupil {n}" for n in range(51, 0, -1)), "Zoë"]:
        game = await (await sdk(name)).play_challenge(made.id)
    await game.guess("crane")
    await tab.set_hidden(False)
    await tab.sees("Begun: 52 · Finished: 0", "1–50 of 52")
    await tab.press("Next names")
    await expect(pupils(tab)).to_have_text(["Pupil 51", "Zoë"])
    await tab.fill("Find a name", "zoe")
    await expect(pupils(tab)).to_have_text(["Zoë"])
    await tab.sees("1 of 3 done · 1 solved")
    await tab.press("Rename Zoë")
    await tab.fill("Name in this homework", "Zoe K.")
    await tab.press("Save")
    await expect(pupils(tab)).to_have_text(["Zoe K."])


async def test_a_tab_left_open_until_the_games_have_expired_leads_to_the_summary(
    phone, sdk, tmp_path
):
    server = Server(tmp_path, game_days=0.00001).start()
    try:
        lee, bob = await sdk("Ms Lee", server.url), await sdk("Bob", server.url)
        id = (await lee.create_challenge(words=WORDS)).id
        await bob.play_challenge(id)
        tab = await (await phone(bob, server.url)).open(f"c/{id}")
        await tab.sees("0 of 3 done")
        async for game in bob.play_through(id):
            await game.guess(WORDS[game.view.round - 1]["word"])

        async def has_no_word_left():
            try:
                await bob.rest.play_challenge(id)
            except NotFound as refusal:
                return refusal.reason == "no_word_left"

        await eventually(has_no_word_left)
        await tab.press("Carry on")
        await tab.sees("All done!", "You solved 3 of 3")
        assert [game async for game in bob.play_through(id)] == []
    finally:
        server.stop()
