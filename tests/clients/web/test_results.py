"""What a board and its result say about their game."""

from playwright.async_api import expect

from tests.clients.web.tab import in_browser, match_of, solve

pytestmark = in_browser


async def test_a_daily_is_shared_as_what_it_was(phone, sdk):
    ada, scout = await sdk("Ada"), await sdk("Scout")
    word = (await (await scout.create(mode="daily")).resign()).answer
    game = await ada.create(mode="daily", difficulty="hard")
    number = game.view.settings.number
    tab = await (await phone(ada)).open(f"g/{game.id}")
    await tab.sees("Hard mode")
    await tab.guess(word)
    await tab.sees("Streak: 1 · Best: 1", "Hard mode")
    await tab.press("Share")
    assert await tab.pasted() == f"Wordrace {number} 1/6*\n\n🟩🟩🟩🟩🟩"

    await ada.reset_puzzle(number)
    await tab.go(f"g/{(await ada.create(mode='daily')).id}")
    await expect(tab.page.locator(".message")).to_have_text("Practice")
    await tab.guess(word)
    await tab.page.get_by_label("Share with the puzzle's link").check()
    await tab.press("Share")
    link = f"{tab.url}/daily?number={number}"
    assert await tab.pasted() == f"Wordrace {number} 1/6 (practice)\n\n🟩🟩🟩🟩🟩\n\n{link}"

    past = await (await ada.create(mode="daily", number=7, dictionary="fr")).resign()
    await tab.open(f"g/{past.id}")
    await tab.sees("Archive · Words: French", "counts for no streak")
    await tab.press("Share")
    link = f"{tab.url}/daily?number=7&dictionary=fr"
    assert await tab.pasted() == f"Wordrace fr 7 X/6 (archive)\n\n{link}"
    await (await tab.open("#stats")).sees(f"{number} · practice", "7 · archive")
    await expect((await tab.open("#archive")).control("solved · practice")).to_be_visible()


async def test_wiktionary_hears_nothing_before_the_press_and_no_link_after(phone, sdk):
    ada = await sdk("Ada")
    matches = await match_of(ada, await sdk("Bob"), words=["Möhre", "klein"], language="de")
    tab, asked = await phone(ada), []

    async def stand_in(route):
        asked.append(route.request)
        await route.fulfill(body="A page")

    await tab.page.context.route("https://*.wiktionary.org/**", stand_in)
    await tab.open(f"m/{matches[0].id}")
    await tab.sees("Words: German")
    await (await (await phone()).open(f"m/{matches[0].id}?projector")).sees("Words: German")
    await matches[0].next()
    await expect(tab.page.locator(".message")).to_have_text("Words: German")
    await solve("möhre", *matches)
    await expect(tab.control("Look it up in Wiktionary")).to_be_visible()
    assert asked == []
    async with tab.page.context.expect_page() as opened:
        await tab.press("Look it up in Wiktionary")
    await (await opened.value).wait_for_load_state()
    assert asked[0].url == "https://de.wiktionary.org/?search=M%C3%B6hre"
    assert "referer" not in asked[0].headers


async def test_words_are_named_unless_they_are_in_the_pages_language(phone, sdk):
    ada = await sdk("Ada")
    tab = await phone(ada, language="fr")
    for dictionary, line in {"en": "Mots : anglais", "fr": ""}.items():
        await tab.open(f"g/{(await ada.create(dictionary=dictionary)).id}")
        await expect(tab.page.locator(".message")).to_have_text(line)
    await tab.open(f"m/{(await ada.create_match()).id}")
    await tab.sees("anglais")
    await tab.open(f"m/{(await ada.create_match(words=['ねこ'], language='none')).id}")
    await expect(tab.page.locator("[data-setting=length]")).to_be_visible()
    await expect(tab.page.locator("[data-setting=dictionary]")).to_have_count(0)
