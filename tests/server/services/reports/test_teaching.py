"""Which words were hard."""

from tests.support.wire import open_match, play_round


async def test_a_class_has_a_report(wire, server):
    ada, bob = await wire.hello(server, "Ada"), await wire.hello(server, "Bob")
    id = await open_match(ada, bob, words=["crane"])
    await play_round(id, 1, ada, "crane", ada, bob)
    report = await ada.get(f"/v1/matches/{id}/report")
    assert [(word["word"], word["tried"]) for word in report["words"]] == [("crane", 2)]
