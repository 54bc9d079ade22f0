"""A teacher's lists: the editor, its drafts, and the page of saved lists."""

from itertools import islice, product

from playwright.async_api import expect

from tests.clients.web.editor import cell, has_table, upload
from tests.clients.web.tab import DESKTOP, in_browser
from tests.support.spreadsheets import xlsx

pytestmark = in_browser

HYPHEN = "Skipped: has a hyphen"


async def saved_words(teacher):
    (summary,) = await teacher.saved_lists()
    return [(entry.word, entry.clue) for entry in (await teacher.saved_list(summary.id)).words]


async def test_a_spreadsheet_is_mended_saved_and_played(phone, sdk):
    teacher = await sdk("Teacher")
    tab = await (await phone(teacher, **DESKTOP)).open("lists")
    await tab.sees("You have no lists yet")
    await tab.press("New list")
    await tab.page.get_by_label("Language of the words").select_option("es")
    cards = (
        "Spanish\tEnglish\nel queso\tcheese\nla man-zana\tapple\nel melón\ta melon\nel pan\tbread"
    )
    await upload(tab, xlsx({"Food": cards}))
    await tab.page.get_by_role("radio", name="Column 1").check()
    await tab.sees("3 words · Skipped 2 · 1 clue needs a look", HYPHEN, "contains its own word")

    await tab.press("Use it anyway")
    await tab.sees("Skipped: has a space")
    await tab.press("Remove row 1")
    await cell(tab, "Word 2").fill("la manzana")
    await cell(tab, "Clue 3").fill("a big fruit")
    await tab.press("Remove row 1", "Undo", "Remove row 4", "Add a word")
    await tab.page.keyboard.type("leche\nmilk")
    rows = [
        ("queso", "cheese"),
        ("la manzana", "apple", "Played as “manzana”"),
        ("melón", "a big fruit"),
        ("leche", "milk"),
    ]
    await has_table(tab, *rows)
    await tab.press("Save list")
    await tab.sees("A list needs a title")
    await tab.fill("Title", "Food")
    await tab.page.reload()
    await has_table(tab, *rows)
    await tab.press("Save list")
    await tab.sees("List saved")
    assert await saved_words(teacher) == [rows[0], ("manzana", "apple"), *rows[2:]]

    await tab.press("Make a recovery code", "I have saved it", "My lists")
    await tab.sees("4 words · Spanish")
    await tab.press("Start a class")
    await tab.sees("0 players here")
    view = (await teacher.watch_match(tab.page.url)).view
    assert (view.title, view.word_count, view.settings.dictionary) == ("Food", 4, "es")
    await expect(tab.control("Make a recovery code")).to_have_count(0)
    await tab.open("lists")
    await tab.press("Set homework")
    await tab.sees("New homework")


async def test_nothing_is_lost_to_a_failed_save_or_a_deleted_list(phone, sdk):
    teacher = await sdk("Teacher")
    saved = await teacher.create_list("Birds", ["crane"])
    tab = await (await phone(teacher)).open(f"lists/{saved.id}")
    await tab.fill("Type or paste", "robin\nblue-tit")
    await tab.page.reload()
    rows = ["crane", "robin", ("blue-tit", "", HYPHEN)]
    await has_table(tab, *rows)
    await tab.page.route("**/v1/lists/*", lambda route: route.abort(), times=1)
    await tab.press("Save list")
    await expect(tab.page.get_by_role("alert")).not_to_be_empty()

    other = await (await tab.another()).open(f"lists/{saved.id}")
    await other.sees("your unsaved changes")
    await has_table(other, *rows)
    await other.page.close()
    await teacher.delete_list(saved.id)
    await tab.press("Save list")
    await tab.sees("saved as a new one")
    assert await saved_words(teacher) == [("crane", None), ("robin", None)]

    await tab.page.reload()
    await has_table(tab, *rows)
    await expect(tab.page.get_by_text("your unsaved changes")).to_be_hidden()
    await cell(tab, "Word 1").fill("heron")
    await tab.page.reload()
    await tab.press("Discard changes", "Discard changes")
    await has_table(tab, "crane", "robin")
    await tab.press("Delete list", "Delete list")
    await tab.sees("You have no lists yet")


async def test_a_list_that_is_empty_too_long_or_not_yours_is_explained(phone, sdk):
    teacher = await sdk("Teacher")
    theirs = await (await sdk("Other")).create_list("Secret", ["crane"])
    tab = await (await phone(teacher)).open(f"lists/{theirs.id}")
    await tab.sees("has been deleted, or is somebody else’s")
    await tab.press("My lists", "New list")
    await tab.fill("Title", "Long")
    await tab.press("Save list")
    await tab.sees("Type, paste or upload some words")
    await tab.fill("Type or paste", "well-known")
    await tab.press("Save list")
    await tab.sees("Every entry is skipped")
    await cell(tab, "Word 1").fill("known")
    await cell(tab, "Clue 1").fill("x" * 201)
    await tab.press("Save list")
    await tab.sees("known: The clue has more than 200 characters")
    await expect(cell(tab, "Clue 1")).to_be_focused()
    await cell(tab, "Clue 1").fill("x" * 200)

    words = ["".join(letters) for letters in islice(product("bdlmt", "aeiou", repeat=3), 1000)]
    await upload(tab, "\n".join(words).encode())
    await tab.press("Save list")
    await tab.sees("The list has 1,001 words, and there is room for 1,000")
    await tab.page.get_by_label("Remove row 2", exact=True).click()
    await tab.press("Save list")
    await tab.sees("List saved")
    assert await saved_words(teacher) == [("known", "x" * 200), *((w, None) for w in words[1:])]


async def test_a_new_class_saves_its_list_and_a_match_can_take_it(phone, sdk):
    teacher = await sdk("Teacher")
    tab = await (await phone(teacher)).open("#class")
    await upload(tab, b"crane", "first.txt")
    await has_table(tab, "crane")
    await upload(tab, b"slate\nx-ray", "second.txt")
    await tab.page.get_by_label("Show only rows").check()
    await has_table(tab, ("x-ray", "", HYPHEN))
    await tab.choose("With the answer")
    await tab.page.reload()
    await tab.press("Remove the skipped", "Create class")
    await tab.sees("0 players here", "there is no password")
    assert (await teacher.watch_match(tab.page.url)).view.clues == "after"
    (saved,) = await teacher.saved_lists()
    assert saved.title.startswith("Word list · ")
    await tab.open("#class")
    await tab.sees("0 words")

    await tab.go("#race")
    await tab.press("Words")
    await tab.choose("My list")
    await tab.page.get_by_label("Add a saved list").select_option(index=1)
    await has_table(tab, "crane", "slate")
    await tab.press("Save")
    await tab.sees("The host's words", "2 rounds")


async def test_a_draft_goes_with_its_deleted_player(phone, sdk):
    teacher = await sdk("Teacher")
    tab = await (await phone(teacher)).open(
        f"lists/{(await teacher.create_list('Birds', ['crane'])).id}"
    )
    await tab.fill("Type or paste", "robin")
    stored = "JSON.stringify([localStorage, sessionStorage])"
    await tab.page.wait_for_function(f"() => {stored}.includes('robin')")
    await tab.open("#settings")
    await tab.press("Delete me")
    await tab.sees("lists")
    await tab.press("Delete")
    await tab.sees("Your player is deleted")
    assert "robin" not in await tab.page.evaluate(stored)
