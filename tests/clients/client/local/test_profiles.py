import asyncio
import json
import stat

import pytest

from wordrace_client import Client, Identity, Profile, ProfileError

ADA = Identity("p1", "Ada", False, "token-of-ada")


async def test_an_identity_is_saved_for_its_owner_alone(tmp_path):
    profile = Profile("localhost:8000", folder=tmp_path / "profiles")
    await profile.save(ADA)
    assert Profile("http://127.0.0.1:8000/", folder=profile.path.parent).load() == ADA
    assert stat.S_IMODE(profile.path.stat().st_mode) == 0o600
    assert stat.S_IMODE(profile.path.parent.stat().st_mode) == 0o700
    assert ADA.token not in repr(ADA)


async def test_servers_profiles_and_bots_never_share_a_file(tmp_path):
    names = ["default", "Default", "../../escape", "a/b", "a-b", "x" * 999, "", "\0", "\udcff"]
    profiles = [
        Profile(server, name, bot=bot, folder=tmp_path)
        for server in ("example.com", "http://example.com", "example.com/../..")
        for name in names
        for bot in (False, True)
    ]
    assert len({profile.path.name.lower() for profile in profiles}) == len(profiles)
    assert {profile.path.parent for profile in profiles} == {tmp_path}
    for profile in profiles[: 2 * len(names) : 2]:
        await profile.save(ADA)
        assert profile.load() == ADA


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "damaged"),
        (b'{"format": 1, "ser', "damaged"),
        (b'{"format": 1, "server": "\xff"}', "damaged"),
        (b'{"format": 2, "identity": []}', "newer"),
    ],
)
async def test_a_file_that_cannot_be_read_is_left_alone(tmp_path, content, problem):
    profile = Profile("localhost", folder=tmp_path)
    profile.path.write_bytes(content)
    with pytest.raises(ProfileError, match=problem):
        await profile.save(ADA)
    assert profile.path.read_bytes() == content


async def test_the_first_format_stays_readable(tmp_path):
    saved = {"id": "p1", "name": "Ada", "bot": False, "token": "token-of-ada"}
    (tmp_path / "person-local-default-ed5af278eb1999af.json").write_text(
        json.dumps({"format": 1, "server": "local", "profile": "default", "identity": saved})
    )
    assert Profile("local", folder=tmp_path).load() == ADA


async def test_terminals_that_start_at_once_become_one_player(server, tmp_path, closing):
    async def start():
        profile = Profile(server.url, folder=tmp_path)
        client = await profile.sign_in(lambda token: Client(server.url, name="Ada", token=token))
        return (await closing(client)).player.id

    assert len(set(await asyncio.gather(start(), start(), start()))) == 1


async def test_a_forgotten_player_is_replaced_and_kept_aside(server, tmp_path):
    profile, replaced = Profile(server.url, folder=tmp_path), []
    await profile.save(ADA)
    async with await profile.sign_in(
        lambda token: Client(server.url, name="Ada", token=token), replaced.append
    ) as client:
        assert profile.load() == client.identity != ADA
    assert replaced == profile.aside() == [ADA]
