"""The home page's one field for any code or link."""

from playwright.async_api import expect

from tests.clients.web.tab import in_browser

pytestmark = in_browser

CODE = "K7QM2XWP"
RECOVERY = "AB23-CD45-EF67-GH89-JK23-MN45-PQ67-RS89"
LINK = f"https://words.example/play/l/{CODE}"
#: What was pasted, and the code in it: with a link's address and fragment, or True for recovery.
PASTED = {
    " k7qm 2xwp\n": ("k7qm2xwp",),
    "K 7 Q M 2 X W P": (CODE,),
    "“K7QM–2XWP”.": (CODE,),
    "\u200eＫ７ＱＭ２ＸＷＰ\u200b": (CODE,),
    "Saturday, then? The code is k7qm2xwp!": ("k7qm2xwp",),
    "See you Thursday at 8pm 2027, code K7QM2XWP": (CODE,),
    "Saturday: ABCDEFGH": ("ABCDEFGH",),
    "K7QM2XW": ("K7QM2XW",),
    f"Join us ({LINK}).": (CODE, LINK, ""),
    f"Join us:{LINK}, today": (CODE, LINK, ""),
    f"[our league]({LINK})": (CODE, LINK, ""),
    f"_{LINK}_": (CODE, LINK, ""),
    f"<{LINK}/?fbclid=a-1#month/2025-03-01>": (
        CODE,
        f"{LINK}/?fbclid=a-1#month/2025-03-01",
        "#month/2025-03-01",
    ),
    f"{LINK} or see https://news.example/c/sport": (CODE, LINK, ""),
    f"HTTP://[::1]:8000/G/{CODE}#REPLAY": (CODE, f"HTTP://[::1]:8000/G/{CODE}#REPLAY", "#replay"),
    f"(pi.lan:8000/m/{CODE})": (CODE, f"pi.lan:8000/m/{CODE}", ""),
    f"/c/{CODE}": (CODE, "", ""),
    "Wordrace 7 3/6\n\n🟩🟩\nhttps://a.example/daily?number=7&dictionary=my.list.": (
        "",
        "https://a.example/daily?number=7&dictionary=my.list",
        "daily?number=7&dictionary=my.list",
    ),
    "(pi.lan:8000/w/daily)": ("", "pi.lan:8000/w/daily", "daily"),
    "https://news.example/daily-mail": None,
    RECOVERY: (RECOVERY, True),
    RECOVERY.replace("-", " ").lower(): (RECOVERY.replace("-", " ").lower(), True),
    f"Wordrace code: {RECOVERY}.": (RECOVERY, True),
    f"Here {RECOVERY.replace('-', '')}": (RECOVERY.replace("-", ""), True),
    RECOVERY[:-6]: (RECOVERY[:-6], True),
    "https://words.example/": None,
    "see you on saturday": None,
    "   ": None,
}


async def enter(tab, text):
    await tab.fill("Got a code?", text)
    await tab.page.keyboard.press("Enter")


async def test_a_code_is_found_as_people_paste_it(phone):
    tab = await (await phone()).open()
    await tab.with_source()
    found = await tab.page.evaluate(
        """async texts => texts.map((await import("/js/text/codes.js")).findCode)""",
        list(PASTED),
    )
    plain = [tuple(one.values()) if isinstance(one, dict) else one for one in found]
    assert dict(zip(PASTED, plain, strict=True)) == PASTED


async def test_each_kind_leads_to_its_screen(phone, sdk):
    ada = await sdk("Ada")
    league, challenge = await ada.create_league("Family"), await ada.create_challenge("crane")
    game = await ada.create(word="crane")
    await game.guess("crane")
    match = await ada.create_match()
    tab = await (await phone(await sdk("Bob"))).open()
    for text, path in [
        (league.id.lower(), f"l/{league.id}"),
        (f"Try this: {tab.url}/c/{challenge.id}!", f"c/{challenge.id}"),
        (f"https://its-other-name.example/g/{game.id}#replay", f"g/{game.id}#replay"),
        (f"Play {tab.url}/daily?number=7&dictionary=fr!", "daily?number=7&dictionary=fr"),
        (f"{tab.url}/m/{match.id}?projector", f"m/{match.id}?projector"),
    ]:
        await enter(tab, text)
        await expect(tab.page).to_have_url(f"{tab.url}/{path}")
        await tab.page.go_back()

    for link in (LINK, "https://words.example/daily?number=7"):
        await enter(tab, f"Come! {link}.")
        await tab.sees("That link is for another server, at words.example")
        await expect(tab.control("Open it there")).to_have_attribute("href", link)
    await enter(tab, f"{tab.url}/l/{CODE}")
    await tab.sees("There is no such code")
    await expect(tab.control("Open it there")).to_have_count(0)


async def test_a_sign_in_code_is_pointed_on_unspent_and_in_no_address(phone, sdk, server):
    ada = await sdk("Ada")
    transfer, recovery = (await ada.transfer_code()).code, (await ada.recovery_code()).code
    tab = await (await phone(await sdk("Bob"))).open()
    requests = []
    tab.page.on("request", lambda request: requests.append(request))
    for code in (recovery, transfer.lower()):
        await enter(tab, code)
        await tab.sees("That code is for signing in", "Ready, Bob?")
    assert not any(recovery[-4:] in (request.post_data or "") for request in requests)

    await tab.press("Sign in with a code")
    await tab.sees("This device becomes that player")
    await tab.page.get_by_role("dialog").get_by_role("textbox").press("Enter")
    await tab.sees("Ready, Ada?")
    written = " ".join([server.log, tab.page.url, *(request.url for request in requests)])
    for code in (transfer, recovery):
        assert code.replace("-", "")[-8:] not in written.upper().replace("-", "")
