from litestar.testing import TestClient

from wordrace_server.app import create_app
from wordrace_server.settings import ServerSettings


def test_litestars_own_client_plays_over_rest_and_a_socket(own_redis):
    with TestClient(create_app(ServerSettings(**own_redis))) as client:
        token = client.post("/v1/players", json={"name": "Ada"}).json()["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        game = client.post("/v1/games", json={"word": "crane"}).json()["id"]
        with client.websocket_connect("/v1/ws") as socket:
            socket.send_json({"type": "hello", "token": token})
            assert socket.receive_json(timeout=30)["games"] == [game]
            socket.send_bytes(b"{}")
            assert socket.receive_json(timeout=30)["reason"] == "binary_frame"
            socket.send_json({"type": "guess", "game": game, "word": "trace", "ref": 1})
            (player,) = socket.receive_json(timeout=30)["game"]["players"]
            assert player["rows"][0]["marks"] == "BGGYG"
            client.post(f"/v1/games/{game}/guesses", json={"word": "crane"})
            assert socket.receive_json(timeout=30)["game"]["outcome"]["you"] == "won"
