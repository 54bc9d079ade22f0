import asyncio

import pytest

from wordrace_client import BadRequest, Link, NotFound

QUICK = {"countdown": 0}


async def test_a_match_and_its_rounds_are_followed_across_a_lost_connection(player, relay):
    ada, bob = await player("Ada"), await player("Bob", relay.url)
    hers = await ada.create_match(words=["crane", "slate"], settings=QUICK)
    his = await bob.join_match(hers.id)
    rounds = his.rounds()
    for word in ("crane", "slate"):
        relay.cut()
        await hers.next()
        await (await anext(rounds)).guess(word)
        await hers.end_round()
    assert await anext(rounds, None) is None
    assert (his.view.status, his.view.me.points) == ("finished", 4)


@pytest.mark.parametrize("was_last", [False, True])
async def test_a_round_that_was_over_when_first_seen_holds_nothing_up(player, was_last):
    ada, bob = await player("Ada"), await player("Bob")
    hers = await ada.create_match(rounds=2 if was_last else 3, settings=QUICK)
    his = await bob.join_match(hers.id)
    rounds = his.rounds(ready=True)
    await hers.next()
    await anext(rounds)
    for command in (hers.end_round, hers.next, hers.end_round):
        await command()
    if not was_last:
        await hers.ready()
    await his.wait_for(lambda view: view.standings == hers.view.standings and view.round == 2)
    await his.wait_for(lambda view: view.status == hers.view.status)
    assert (await anext(rounds)).view.over
    following = await asyncio.wait_for(anext(rounds, None), 30)
    assert following is None if was_last else following.view.round == 3


async def test_a_round_that_was_left_can_be_followed_again(player):
    match = await (await player("Ada")).create_match(words=["crane"], settings=QUICK)
    await (await player("Bob")).join_match(match.id)
    await match.next()
    await (await match.round()).leave()
    game = await match.round()
    assert (await game.guess("crane")).me.status == "solved"


async def test_next_whose_reply_is_lost_begins_one_round(player, relay):
    ada, bob = await player("Ada", relay.url), await player("Bob")
    hers = await ada.create_match(settings=QUICK)
    his = await bob.join_match(hers.id)
    relay.lose_replies()
    beginning = asyncio.create_task(hers.next())
    await his.wait_for(lambda view: view.game)
    relay.cut()
    assert (await beginning).round == 1


async def test_a_list_too_long_for_a_socket_can_be_changed(player):
    ada = await player()
    match = await ada.create_match()
    words = [a + b + c + "word" for a in "abcdefghij" for b in "abcdefghij" for c in "abcdefghij"]
    view = await match.change(words=words, settings={"clock": 60})
    assert (view.rounds, view.settings.clock) == (1000, 60)
    assert await ada.words_to_come(match.id) == words


async def test_a_rounds_dictionary_takes_the_letters_of_the_hosts_words(player):
    ada, bob = await player("Ada"), await player("Bob")
    match = await ada.create_match(words=["mañanitasabcde"], language="none", settings=QUICK)
    await bob.join_match(match.id)
    await match.next()
    view = (await match.round()).view
    dictionary = await bob.dictionary(view)
    assert (dictionary.hash, dictionary.guesses) == (view.dictionary_hash, ())
    assert "ñ" * 14 in dictionary


async def test_a_link_leads_to_the_match_of_a_round(player):
    ada, bob = await player("Ada"), await player("Bob")
    match = await ada.create_match(settings=QUICK)
    link = (await ada.invitation(match.id, "match")).url
    await bob.join_match(link)
    for typed in (match.id.lower(), (await match.next()).game):
        assert await bob.locate(typed) == Link(match.id, "match")
    with pytest.raises(NotFound, match="no such code"):
        await bob.locate("ZZZZZZZZ")
    with pytest.raises(BadRequest, match="link of a match, not of a game"):
        await bob.join(link)


async def test_playing_again_keeps_the_teams_and_the_first_link(player):
    ada, bob = await player("Ada"), await player("Bob")
    first = await ada.create_match(teams=2, settings=QUICK)
    his = await bob.join_match(first.id)
    assert (await first.change(teams=3)).teams[-1].name == "Green"
    assert (await his.pick_team(3)).me.team == 3
    game = (await first.next()).game
    await first.end()
    await first.finished()
    second = await his.again()
    assert (await first.again()).id == second.id
    assert (second.view.previous, second.view.me.team) == (first.id, 3)
    for typed in (first.id, game):
        assert await bob.locate(typed) == Link(second.id, "match")
    assert (await (await first.again()).change(title="Again")).title == "Again"


async def test_the_host_renames_readmits_and_hands_over(player):
    ada, bob = await player("Ada"), await player("Bob")
    hers = await ada.create_match()
    his = await bob.join_match(hers.id)
    assert [row.name for row in (await hers.kick(bob.player_id)).removed] == ["Bob"]
    await hers.readmit(bob.player_id)
    await his.join()
    await hers.rename(bob.player_id, "Robert")
    await hers.hand_over(bob.player_id)
    assert (await his.wait_for(lambda view: view.host == view.you)).me.name == "Robert"
