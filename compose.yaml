# Caddy, two stateless servers and Redis. Settings go in .env: see docs/compose.md.
name: wordrace

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

x-server: &server
  <<: *service
  build: { context: ., dockerfile: server/deploy/Dockerfile }
  env_file:
    - { path: .env, required: false }
  environment:
    WORDRACE_HOST: 0.0.0.0
    WORDRACE_PORT: "8000"
    WORDRACE_REDIS_URL: redis://redis:6379
    WORDRACE_PUBLIC_URL: ${WORDRACE_PUBLIC_URL:-${WORDRACE_DOMAIN:+https://${WORDRACE_DOMAIN}}}
    # Docker picks the subnet from these. No server port is published, so only Caddy connects
    # from there, and it replaces whatever X-Forwarded-For a client sent.
    WORDRACE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
    WORDRACE_LOG_FORMAT: ${WORDRACE_LOG_FORMAT:-json}
  depends_on:
    redis: { condition: service_healthy }
  networks: [front, storage]
  read_only: true
  tmpfs: [/tmp]
  # A note of which data Redis had, by which a node knows that it is gone.
  volumes: ["nodes:/var/lib/wordrace"]
  cap_drop: [ALL]
  init: true
  stop_grace_period: 15s

services:
  caddy:
    <<: *service
    image: caddy:2.11.4-alpine
    environment:
      SITE: ${WORDRACE_DOMAIN:-:80}
      # Docker may fill these in, and Caddy and its health check would then ask that proxy for
      # the servers. HTTPS_PROXY is left for getting a certificate.
      HTTP_PROXY: ""
      http_proxy: ""
    ports:
      - ${WORDRACE_HTTP_PORT:-80}:80
      - ${WORDRACE_HTTPS_PORT:-443}:443
    volumes:
      - ./server/deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    networks: [front]
    depends_on: [server-a, server-b]
    # Docker's default. Without it, Podman 4.3 kills Caddy at once.
    stop_grace_period: 10s
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/metrics"]
      interval: 10s
      timeout: 5s

  # Two services rather than `replicas: 2`, so that Caddy can check each by name.
  server-a: *server
  server-b: *server

  redis:
    <<: *service
    image: redis:8.2.9-alpine
    # No file is mounted, because Redis's user may not be allowed to read the checkout.
    command: [
      redis-server,
      # No port is published, and only the servers are on its network.
      --protected-mode, "no",
      # A write is on disk before it is acknowledged.
      --appendonly, "yes", --appendfsync, always, --save, "",
      # Every other policy would delete games and players to make room.
      --maxmemory-policy, noeviction, --maxmemory, "${WORDRACE_REDIS_MEMORY:-560mb}",
    ]
    volumes:
      - redis:/data
    networks: [storage]
    stop_grace_period: 30s
    healthcheck:
      # While it loads its file, Redis answers with an error and redis-cli still exits with 0.
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]
      interval: 5s
      timeout: 5s
      start_period: 2m

networks:
  front:
  storage:
    internal: true

volumes:
  redis:
  nodes:
  caddy:
