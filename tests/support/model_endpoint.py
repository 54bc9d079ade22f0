"""A stand-in for a language model's endpoint, on loopback."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

KEY = "sk-0123456789abcdefghij"
SILENCE, HANG_UP = "silence", "hang up"
#: It is repeated at once, so that running out of tries takes no time.
DOWN = 503, {"error": {"message": "Overloaded"}}, {"Retry-After-Ms": "1"}


def says(content, finish="stop", **more):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish}
    usage = {"prompt_tokens": 100, "completion_tokens": 3}
    return 200, {"model": "tiny-v2", "choices": [choice], "usage": usage} | more, {}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        server.sent_to.append((self.path, self.headers["Authorization"]))
        step = server.script.pop(0) if server.script else DOWN
        if step == SILENCE:
            self.rfile.read()
        elif step != HANG_UP:
            status, answer, headers = says(step) if isinstance(step, str) else step
            with suppress(ConnectionError):
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@contextmanager
def model_endpoint(monkeypatch):
    """It answers as its `script` says, and is down once that has run out."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.script, server.asked, server.sent_to = [], [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("LLM_BASE_URL", f"{server.url}/v1")
        monkeypatch.setenv("LLM_API_KEY", f"{KEY}\n")
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
