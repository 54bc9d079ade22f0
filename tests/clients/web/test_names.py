"""Names that are written from right to left, as people paste them."""

from tests.clients.web.tab import in_browser

pytestmark = in_browser

# The lines of text in which a right-to-left name has moved something that is not part of it.
DISTURBED = r"""() => {
  const found = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!/[א-ي]/.test(text.data)) continue;
    const words = [...text.data.matchAll(/[א-ي]+|[\w:·]/g)].map((word) => {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      return range.getBoundingClientRect();
    });
    const back = (box, at) => at && box.top < words[at - 1].bottom - 5 && box.x < words[at - 1].x;
    if (words.some(back)) found.push(text.data);
  }
  return found;
}"""
PASTE = """(text) => document.body.replaceChildren(
  ...text.split("\\n").map((line) =>
    Object.assign(document.createElement("p"), { dir: "auto", textContent: line })))"""


async def test_they_move_nothing_on_the_page_or_in_a_chat(phone, sdk):
    dani, nur = await sdk("דני\u200f"), await sdk("\u061cنور")
    league = await dani.create_league("משפחה\u200f")
    await nur.join_league(league.id)
    match = await dani.create_match(title="כיתה\u200f", words=["crane"], settings={"countdown": 0})
    await nur.join_match(match.id)
    round = (await match.next()).game
    for player in (dani, nur):
        await (await player.watch(round)).guess("crane")

    tab, copied = await phone(dani), []
    for path, button in ((f"m/{match.id}", "Share"), (f"l/{league.id}", "Copy as text")):
        await tab.open(path)
        await tab.press(button)
        await tab.sees("Copied")
        assert await tab.page.evaluate(DISTURBED) == []
        copied.append(await tab.pasted())
    copied += [
        (await dani.league(league.id)).text,
        (await dani.results_file(match.id, "md")).decode(),
    ]
    await tab.page.evaluate(PASTE, "\n".join([*copied, "1. דני 5"]))
    assert await tab.page.evaluate(DISTURBED) == ["1. דני 5"]
