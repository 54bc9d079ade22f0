import os

import pytest

from wordrace.proxies import proxy_for


@pytest.fixture(autouse=True)
def no_variables(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("no_proxy", "host", "direct"),
    [
        ("", "localhost:8000", True),
        ("", "game.localhost", True),
        ("", "127.0.0.2", True),
        ("", "[::1]:8000", True),
        ("", "0.0.0.0:8000", True),
        ("", "notlocalhost", False),
        ("[::1], *", "words.test", True),
        ("[::1], words.test", "www.words.test:8000", True),
        ("words.test", "ada:otter@words.test", True),
        ("words.test", "swords.test", False),
        ("words.test:8000", "words.test:8000", True),
        ("words.test:8000", "words.test:9000", False),
        ("192.0.2.1/24", "192.0.2.7:8000", True),
        ("192.0.2.0/30,2001:db8::/32", "192.0.2.7", False),
        ("2001:db8::7", "[2001:db8::7]:8000", True),
        ("[2001:db8:0::7]", "[2001:db8::7]", True),
    ],
)
def test_what_is_reached_directly(monkeypatch, no_proxy, host, direct):
    monkeypatch.setenv("HTTP_PROXY", "proxy.test:3128")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert proxy_for(f"http://{host}/") == (None if direct else "http://proxy.test:3128")


@pytest.mark.parametrize(
    ("given", "proxy"),
    [
        ("socks5://proxy.test", "socks5h://proxy.test:1080"),
        (" HTTP://ada@[::1]:3128/ ", "http://ada:@[::1]:3128"),
        ("", None),
    ],
)
def test_a_proxy_as_people_write_it(monkeypatch, given, proxy):
    monkeypatch.setenv("ALL_PROXY", given)
    assert proxy_for("https://words.test") == proxy
