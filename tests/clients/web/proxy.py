"""nginx in front of servers, under a sub-path and at the root."""

import subprocess
from contextlib import contextmanager

import trustme

from tests.clients.web.tab import LAN_HOST
from tests.support.ports import free_port
from tests.support.programs import need
from tests.support.waiting import until

NGINX = """
daemon off; master_process off; pid {dir}/pid; error_log stderr;
events {{}}
http {{
  access_log off;
  client_body_temp_path {dir}; proxy_temp_path {dir};
  fastcgi_temp_path {dir}; uwsgi_temp_path {dir}; scgi_temp_path {dir};
  upstream nodes {{ {nodes} }}
  server {{
    listen 127.0.0.1:{port} {ssl};
    ssl_certificate {dir}/site.pem; ssl_certificate_key {dir}/site.pem;
    proxy_http_version 1.1;
    proxy_set_header Host $http_host;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection $http_connection;
    location /games/words/ {{ proxy_pass http://nodes/; }}
    location / {{ proxy_pass http://nodes/; }}
  }}
}}
"""


@contextmanager
def nginx(upstream, folder):
    """One server, behind HTTPS."""
    with _running([upstream], folder, "ssl") as port:
        yield f"https://{LAN_HOST}:{port}/games/words"


@contextmanager
def in_turn(servers, folder):
    """Each request goes to the next server. A browser would cache nothing from our own HTTPS."""
    with _running([server.url for server in servers], folder) as port:
        yield f"http://127.0.0.1:{port}/games/words/"


@contextmanager
def _running(urls, folder, ssl=""):
    nodes = " ".join(f"server {url.removeprefix('http://')};" for url in urls)
    port = free_port()
    trustme.CA().issue_cert(LAN_HOST).private_key_and_cert_chain_pem.write_to_path(
        folder / "site.pem"
    )
    config = folder / "nginx.conf"
    config.write_text(NGINX.format(dir=folder, port=port, nodes=nodes, ssl=ssl))
    with subprocess.Popen(
        [need("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-c", config]
    ) as proxy:
        try:
            until((folder / "pid").exists)
            yield port
        finally:
            proxy.terminate()
