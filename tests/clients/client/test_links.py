import datetime

import pytest

from wordrace.protocol import ServerInfo, Today
from wordrace_client import BadLink, Link
from wordrace_client.links import invitation, server_url


@pytest.mark.parametrize(
    ("text", "id", "kind", "server"),
    [
        ("K7QM2XWP", "K7QM2XWP", None, None),
        ("  k7qm-2xwp\n", "k7qm-2xwp", None, None),
        ("/g/K7QM2XWP", "K7QM2XWP", "game", None),
        ("c/K7QM2XWP", "K7QM2XWP", "challenge", None),
        ("http://localhost:8000/g/K7", "K7", "game", "http://localhost:8000"),
        ("HTTPS://Example.COM:443/G/k7/", "k7", "game", "https://example.com"),
        (
            "https://example.com/Games/g/c/K7?x=1#y",
            "K7",
            "challenge",
            "https://example.com/Games/g",
        ),
        ("<http://[::1]:8000/g/K7>.", "K7", "game", "http://[::1]:8000"),
        ("192.168.1.7:8000/g/K7", "K7", "game", "http://192.168.1.7:8000"),
        ("localhost:8000/g/K7", "K7", "game", "http://localhost:8000"),
        ("attic.local/g/K7", "K7", "game", "http://attic.local"),
        ("example.com/play/g/K7", "K7", "game", "https://example.com/play"),
        ("wörter.example/g/K7", "K7", "game", "https://xn--wrter-jua.example"),
    ],
)
def test_reads_links_as_people_send_them(text, id, kind, server):
    assert Link.parse(text) == Link(id, kind, server)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "two words",
        "http://localhost:8000",
        "http://localhost:8000/g/",
        "http://localhost:99999/g/K7",
        "http://[::1/g/K7",
        "ftp://example.com/g/K7",
        "http:///g/K7",
        "http://example.com/\x1b[2J/g/K7",
        "http://a..b/g/K7",
        "http://ada:secret@example.com/g/K7",
    ],
)
def test_refuses_what_is_no_link_in_one_printable_line(text):
    with pytest.raises(BadLink) as caught:
        Link.parse(text)
    assert str(caught.value).isprintable()
    assert "secret" not in str(caught.value)


def test_a_socket_address_names_its_server():
    assert server_url("wss://example.com/play/v1/ws") == "https://example.com/play"


@pytest.mark.parametrize(
    ("own", "public", "lan", "base", "reach"),
    [
        ("http://localhost:8000", None, None, "http://localhost:8000", "computer"),
        ("http://127.0.0.1:1", None, "http://10.0.0.2:1", "http://10.0.0.2:1", "network"),
        ("https://a.example/x", None, "http://10.0.0.2:1", "https://a.example/x", "internet"),
        ("http://localhost:1", "https://b.example/", "http://nas", "https://b.example", "internet"),
    ],
)
def test_an_invitation_takes_the_address_that_reaches_furthest(own, public, lan, base, reach):
    today = Today(0, datetime.date(2021, 6, 19), "UTC", 0)
    link = invitation(
        own, ServerInfo("1", 0, public, lan, False, True, [], today, [], "en"), "game", "K7"
    )
    assert (link.url, link.reach) == (f"{base}/g/K7", reach)
