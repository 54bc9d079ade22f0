"""compose.yaml, as Compose itself reads it."""

import dataclasses
import json
import re

import pytest

from tests.deploy.checkout import copy, run
from tests.support.programs import REPOSITORY, need
from tests.support.servers import environment
from wordrace_server.settings import ServerSettings


def compose_config(folder, **variables):
    """What Compose makes of the file, with these variables in .env."""
    copy(folder, "compose.yaml", "server/deploy")
    if variables:
        (folder / ".env").write_text("".join(f"{k}={v}\n" for k, v in variables.items()))
    command = [need("docker-compose"), "config", "--format", "json"]
    return json.loads(run(command, cwd=folder, env=environment(folder)))


def test_caddy_sends_players_to_the_nodes_that_it_has(tmp_path):
    services = compose_config(tmp_path)["services"]
    command = [need("caddy"), "adapt", "--config", tmp_path / "server/deploy/Caddyfile"]
    adapted = run(command, env=environment(tmp_path) | services["caddy"]["environment"])
    assert set(re.findall(r'"dial":"(.*?)"', adapted)) == {
        f"{name}:{service['environment']['WORDRACE_PORT']}"
        for name, service in services.items()
        if "build" in service
    }


def test_it_needs_no_variable_and_publishes_only_caddy(tmp_path):
    config = compose_config(tmp_path)
    services = config["services"]
    assert set(services) == {"caddy", "redis", "server-a", "server-b"}
    assert [name for name in services if "ports" in services[name]] == ["caddy"]
    assert not set(services["caddy"]["networks"]) & set(services["redis"]["networks"])
    assert config["networks"]["storage"]["internal"]
    assert services["server-a"] == services["server-b"]
    for service in services.values():
        assert service["restart"] == "unless-stopped"
        assert service["logging"]["options"].keys() == {"max-size", "max-file"}
        assert "build" in service or re.search(r":\d+\.\d+\.\d+-", service["image"])


@pytest.mark.parametrize(
    ("variables", "site", "public_url"),
    [
        ({}, ":80", ""),
        ({"WORDRACE_DOMAIN": "words.example"}, "words.example", "https://words.example"),
        ({"WORDRACE_PUBLIC_URL": "https://tunnel.example"}, ":80", "https://tunnel.example"),
    ],
)
def test_one_variable_names_the_site(tmp_path, variables, site, public_url):
    services = compose_config(tmp_path, **variables)["services"]
    assert services["caddy"]["environment"]["SITE"] == site
    assert services["server-a"]["environment"]["WORDRACE_PUBLIC_URL"] == public_url


def test_settings_in_the_env_file_reach_the_servers(tmp_path):
    services = compose_config(tmp_path, WORDRACE_ACCESS_CODE="otter", WORDRACE_PORT=9)["services"]
    environment = services["server-b"]["environment"]
    assert (environment["WORDRACE_ACCESS_CODE"], environment["WORDRACE_PORT"]) == ("otter", "8000")


def test_redis_reads_no_file_of_the_checkout(tmp_path):
    """It drops root, so it could not read one that was made under umask 027."""
    volumes = compose_config(tmp_path)["services"]["redis"]["volumes"]
    assert [volume["type"] for volume in volumes] == ["volume"]


def test_an_access_code_typed_into_the_example_arrives_whole(tmp_path):
    quotes = re.search(r"ACCESS_CODE=(.*)", (REPOSITORY / ".env.example").read_text())[1]
    code = "$ecret pa$$ #1"
    services = compose_config(tmp_path, WORDRACE_ACCESS_CODE=quotes[0] + code + quotes[-1])
    printed = services["services"]["server-a"]["environment"]["WORDRACE_ACCESS_CODE"]
    assert printed == code.replace("$", "$$")  # `config` escapes what it prints


def test_the_example_names_only_variables_that_something_reads():
    settings = {f"WORDRACE_{field.name.upper()}" for field in dataclasses.fields(ServerSettings)}
    substituted = set(re.findall(r"\$\{(\w+)", (REPOSITORY / "compose.yaml").read_text()))
    named = set(re.findall(r"(\w+)=", (REPOSITORY / ".env.example").read_text()))
    assert named and named <= settings | substituted
