"""nginx in front of a server, with HTTPS, under a sub-path and at the root."""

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
  server {{
    listen 127.0.0.1:{port} ssl;
    ssl_certificate {dir}/site.pem; ssl_certificate_key {dir}/site.pem;
    proxy_http_version 1.1;
    proxy_set_header Host $http_host;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection $http_connection;
    location /games/words/ {{ proxy_pass {upstream}/; }}
    location / {{ proxy_pass {upstream}/; }}
  }}
}}
"""


@contextmanager
def nginx(upstream, folder):
    port = free_port()
    trustme.CA().issue_cert(LAN_HOST).private_key_and_cert_chain_pem.write_to_path(
        folder / "site.pem"
    )
    config = folder / "nginx.conf"
    config.write_text(NGINX.format(dir=folder, port=port, upstream=upstream))
    with subprocess.Popen(
        [need("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-c", config]
    ) as proxy:
        try:
            until((folder / "pid").exists)
            yield f"https://{LAN_HOST}:{port}/games/words"
        finally:
            proxy.terminate()
