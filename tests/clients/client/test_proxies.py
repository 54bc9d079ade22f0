"""REST and the socket take the same way to a server that is not on loopback by its name."""

import asyncio
import os
import socket
import ssl

import pytest
import trustme

from tests.support.forward_proxy import NAME, ForwardProxy
from tests.support.ports import free_port
from tests.support.relay import Relay
from wordrace_client import Client, Unreachable
from wordrace_client.transport import network
from wordrace_server.services.words.sources import read_source


@pytest.fixture(autouse=True)
def variables(monkeypatch):
    """Sets proxy variables, of which there are no others. Only loopback names can be resolved."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    resolve = socket.getaddrinfo

    def loopback(host, *rest, **options):
        assert host in (NAME, NAME.encode(), "127.0.0.1")
        return resolve("127.0.0.1", *rest, **options)

    def give(text, proxy):
        for pair in text.format(proxy).split():
            monkeypatch.setenv(*pair.split("=", 1))

    monkeypatch.setattr(socket, "getaddrinfo", loopback)
    return give


@pytest.fixture
def tls(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(NAME, "127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    monkeypatch.setattr(network, "tls", network.tls.__wrapped__)
    return context


async def by_rest(url):
    client = Client(url, timeout=0.5)
    try:
        await client.info()
    finally:
        await client.close()


async def by_socket(url):
    async with Client(url, timeout=0.5):
        pass


@pytest.mark.parametrize(
    ("scheme", "given", "proxied"),
    [
        ("http", "http_proxy=http://{}", True),
        ("http", "HTTP_PROXY={} NO_PROXY=localhost,[::1],::1,fd00::/8", True),
        ("http", "HTTPS_PROXY=http://{}", False),
        ("http", "ALL_PROXY=socks5://{}", True),
        ("http", "ALL_PROXY=socks://ada:p%40ss@{}/", True),
        ("http", "HTTP_PROXY=http://{} NO_PROXY=[::1],.test", False),
        ("https", "HTTPS_PROXY=http://ada:p%40ss@{}", True),
        ("https", "HTTPS_PROXY=https://{}", True),
        ("https", "HTTPS_PROXY=socks5h://{}", True),
        ("https", "ALL_PROXY=http://{}", True),
        ("https", "HTTP_PROXY=http://{}", False),
    ],
)
async def test_both_take_one_way(server, player, closing, variables, tls, scheme, given, proxied):
    front = await closing(Relay(server.url, tls if scheme == "https" else None))
    login = "ada:p@ss" if "@" in given else None
    proxy = await closing(ForwardProxy(login, tls if "https://" in given else None))
    variables(given, proxy.address)
    ada = await player(url=front.url.replace("127.0.0.1", NAME))
    assert proxy.carried == proxied
    assert (await ada.me()).name == "Ada"
    assert proxy.carried == 2 * proxied


async def test_loopback_is_never_left_to_a_proxy(player, variables):
    variables("HTTP_PROXY={0} ALL_PROXY={0}", f"127.0.0.1:{free_port()}")
    assert (await (await player()).me()).name == "Ada"


@pytest.mark.parametrize("reach", [by_rest, by_socket])
@pytest.mark.parametrize(
    ("proxy", "cause"),
    [
        ("http://ada:otter@{closed}", "through the proxy http://{closed}: connection refused"),
        ("socks5://ada:otter@{closed}", "through the proxy socks5h://{closed}: connection refused"),
        ("http://ada:otter@{guarded}", "through the proxy http://{guarded}: .*407"),
        ("socks5://ada:otter@{guarded}", "through the proxy socks5h://{guarded}: .*password"),
        ("socks5://{not_socks}", "through the proxy socks5h://{not_socks}: "),
        ("socks5://{silent}", "through the proxy socks5h://{silent}: no answer"),
        ("ftp://ada:otter@{closed}", "ALL_PROXY is not"),
        ("http://ada:otter/@{closed}", "ALL_PROXY is not"),
        ("http://[otter", "ALL_PROXY is not"),
    ],
)
async def test_a_failure_names_the_proxy(server, closing, variables, reach, proxy, cause):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        places = {
            "closed": f"127.0.0.1:{free_port()}",
            "guarded": (await closing(ForwardProxy("ada:other"))).address,
            "not_socks": f"127.0.0.1:{server.port}",
            "silent": f"127.0.0.1:{silent.getsockname()[1]}",
        }
        variables("ALL_PROXY={}", proxy.format(**places))
        with pytest.raises(Unreachable, match=cause.format(**places)) as caught:
            await reach(f"http://{NAME}:{server.port}")
    assert "otter" not in str(caught.value)


@pytest.mark.parametrize("given", ["HTTP_PROXY={} NO_PROXY=[::1]", "ALL_PROXY=socks5://{}"])
async def test_a_word_list_is_fetched_the_same_way(closing, variables, given):
    async def serve(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 200 OK\r\n\r\ncrane\nslate\n")
        writer.close()

    site = await closing(await asyncio.start_server(serve, "127.0.0.1", 0))
    proxy = await closing(ForwardProxy())
    variables(given, proxy.address)
    url = f"http://{NAME}:{site.sockets[0].getsockname()[1]}/words.txt"
    assert len((await asyncio.to_thread(read_source, url)).words) == 2
    assert proxy.carried == 1
