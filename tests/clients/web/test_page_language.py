"""Which language the page speaks, and that it speaks nothing else."""

import json
import re

from playwright.async_api import expect

from tests.clients.web.tab import in_browser, match_of, race, solve
from tests.support.catalogues import CATALOGUES, ENGLISH, forms, said

pytestmark = in_browser

CATALOGUE = re.compile(r"(?<=^const CATALOGUE=).*(?=;)")
NEVER_TRANSLATED = re.compile("Wordrace|Markdown|Etc/GMT|crane|slate|races|planet")
ALL_TEXT = """() => {
    const shown = [document.title];
    for (const node of document.querySelectorAll("#app *:not(code, code *)")) {
        // The leaderboards also name the players of other tests.
        if (node.closest("[translate=no], .name > bdi")) continue;
        for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"])
            shown.push(node.getAttribute(name) ?? "");
        if (node.matches("option[lang]")) continue;
        for (const child of node.childNodes) if (child instanceof Text) shown.push(child.data);
    }
    return shown;
}"""


def in_cyrillic(sentence):
    def changed(found):
        return found[0] if len(found[0]) > 1 else chr(0x430 + ord(found[0]) % 32)

    return re.sub(r"\{\w+\}|[A-Za-z]", changed, sentence)


async def speak_mock_russian(tab):
    """With this catalogue, and Russian dates, any Latin word on the page came from elsewhere."""
    entries = {
        key: {form: in_cyrillic(sentence) for form, sentence in forms(entry).items()}
        for key, entry in ENGLISH.items()
    }
    languages = dict.fromkeys(CATALOGUES, "")
    data = json.dumps({"entries": entries | {"catalogue.locale": "ru"}, "languages": languages})

    async def replace_catalogue(route):
        response = await route.fetch()
        script = CATALOGUE.sub(lambda _: data, await response.text())
        await route.fulfill(response=response, body=script)

    await tab.page.route("**/static/page.*.js", replace_catalogue)


async def test_the_main_screens_take_all_their_text_from_the_catalogue(phone, sdk):
    ada, bob = await sdk("Ада"), await sdk("Боб")
    lobby = await ada.create(mode="race")
    playing, _ = await race(ada, bob)
    await playing.guess("slate")
    finished, lost = await race(ada, bob)
    await finished.guess("crane")
    await lost.resign()
    waiting, _ = await match_of(ada, bob)
    between, rival = await match_of(ada, bob)
    await between.next()
    await solve("crane", between, rival)
    challenge = await ada.create_challenge(word="crane")
    league = await ada.create_league("Семья")

    tab = await phone(ada)
    await speak_mock_russian(tab)
    await tab.open()
    left = set()
    for path in [
        *("#solo", "#challenge", "#class", "#league", "#archive", "#stats", "#settings"),
        *("lists", "lists/new"),
        *("#leaderboards", f"g/{lobby.id}", f"g/{playing.id}", f"g/{playing.id}#watch"),
        *(f"g/{finished.id}#{part}" for part in ("result", "replay")),
        *(f"m/{waiting.id}", f"m/{between.id}", f"c/{challenge.id}", f"l/{league.id}"),
        *("g/K7QM2XWP", ""),
    ]:
        await tab.go(path)
        await expect(tab.page.locator("#app:not([inert]) h1").first).to_be_attached()
        for text in await tab.page.evaluate(ALL_TEXT):
            if re.search("[a-z]{2}", NEVER_TRANSLATED.sub("", text)):
                left.add((path, text))
    assert not left, "\n".join(map(str, sorted(left)))


async def test_a_refusal_is_worded_from_its_reason_or_else_shown_as_sent(phone):
    cases = [
        ("keep_letter", {"place": 2, "letter": "R"}, None, "2nd letter must be R"),
        ("use_copies", {"count": 2, "letter": "E"}, None, "Guess must contain 2 Es"),
        ("no_such_length", {"name": "en", "lengths": [4, 5, 6]}, None, "of length 4, 5 or 6"),
        ("no_such_dictionary", {"names": ["de", "en", "fr"]}, None, "has: de, en and fr"),
        ("before_first_puzzle", {"date": "2021-06-19"}, None, "that of 19 June 2021"),
        ("future_puzzle", {"today": 2017}, None, "is number 2017"),
        (
            "words_of_other_alphabet",
            {"language": "fr", "count": 1, "words": ["я"]},
            None,
            "of French does not fit 1 of the words, such as я",
        ),
        ("too_large", {"most": 16384}, None, "at most 16,384 bytes"),
        ("too_many_commands", {}, 0.2, "Try again in 1 second"),
        ("too_many_players", {}, 601, "Try again in 11 minutes"),
        ("of_a_newer_server", {}, None, "As sent"),
        ("too_short", {}, None, "As sent"),
    ]
    tab = await (await phone(timezone_id="America/Lima")).open()
    await tab.with_source()
    messages = await tab.page.evaluate(
        """async cases => {
            const { Refusal } = await import("/js/server/refusal.js");
            return cases.map(([reason, params, retry_after]) =>
                new Refusal({ detail: "As sent", reason, params, retry_after }).message);
        }""",
        cases,
    )
    for message, (*_, ending) in zip(messages, cases, strict=True):
        assert message.endswith(ending)


async def test_the_browsers_language_is_spoken_until_another_is_chosen(phone, sdk):
    code = min(CATALOGUES.keys() - {"en"})
    tab = await (await phone(await sdk("Ada"), locale=f"{code}-CH")).open("#settings")
    root, menu = tab.page.locator("html"), tab.page.locator("form:has(option[lang])")
    await expect(root).to_have_attribute("lang", code)
    await expect(tab.page).to_have_title(f"{said(code, 'account.title')} · Wordrace")

    await menu.locator("select").select_option(label="English")
    await menu.locator("button").click()
    await expect(tab.page).to_have_title("Settings · Wordrace")
    later = await (await tab.another()).open("g/K7QM2XWP")
    await later.sees("No such code")

    await menu.locator("select").select_option(label="Same as the browser")
    await menu.locator("button").click()
    await expect(root).to_have_attribute("lang", code)


async def test_a_visitor_without_a_name_can_change_the_language(phone, sdk):
    ada = await sdk("Ada")
    game, league = await ada.create(mode="race"), await ada.create_league("Family")
    tab, spoken = await phone(), "en"
    for path, code in [("", "de"), (f"g/{game.id}", "nl"), (f"l/{league.id}", "en")]:
        await tab.open(path)
        await tab.press(said(spoken, "account.changeLanguageButton"))
        await tab.page.locator("dialog select").select_option(code)
        await tab.press(said(spoken, "account.changeLanguageButton"))
        await tab.sees(said(code, "signIn.yourName"))
        await expect(tab.page).to_have_url(f"{tab.url}/{path}")
        spoken = code
