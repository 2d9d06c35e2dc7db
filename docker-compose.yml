# `docker compose up` serves game-api on port 8000 and lexicon-api on 8001. See docs/deploying.md.
name: slovesa

x-game: &game
  build:
    context: .
    dockerfile: deploy/game-api.Dockerfile
  restart: unless-stopped
  init: true
  stop_grace_period: 15s
  environment:
    SLOVESA_REDIS_URL: redis://redis:6379
    SLOVESA_LEXICON_URL: http://lexicon-api:8001
    SLOVESA_TRUSTED_PROXIES: "${SLOVESA_TRUSTED_PROXIES:-1}"
    SLOVESA_RATE_LIMIT: "${SLOVESA_RATE_LIMIT:-on}"
    SLOVESA_RETENTION_DAYS: "${SLOVESA_RETENTION_DAYS:-90}"
    SLOVESA_WORKERS: "${SLOVESA_WORKERS:-2}"
  depends_on:
    redis: { condition: service_healthy }
    lexicon-api: { condition: service_healthy }

x-probe: &probe
  interval: 5s
  timeout: 5s
  retries: 5
  start_period: 2m

services:
  redis:
    image: redis:8
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "", --protected-mode, "no"]
    restart: unless-stopped
    volumes: [games:/data]
    healthcheck:
      <<: *probe
      # -e makes an error, such as LOADING, a failure.
      test: [CMD, redis-cli, -h, 127.0.0.1, -e, ping]

  lexicon-api:
    build:
      context: .
      dockerfile: deploy/lexicon-api.Dockerfile
    restart: unless-stopped
    init: true
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8001/readyz')"]

  game-api:
    <<: *game
    deploy: { replicas: 2 }
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]

  worker:
    <<: *game
    command: [slovesa, worker, --metrics-port, "8002"]
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8002/metrics')"]

  proxy:
    image: nginx:1.30-alpine
    user: nginx
    entrypoint: [nginx, -e, stderr, -c, /etc/proxy/nginx.conf, -g, "daemon off;"]
    restart: unless-stopped
    ports:
      - "${SLOVESA_PORT:-8000}:8000"
      - "${SLOVESA_LEXICON_PORT:-8001}:8001"
    volumes: [./deploy/proxy:/etc/proxy:ro]
    ulimits: { nofile: 65536 }
    depends_on:
      game-api: { condition: service_healthy }
    healthcheck:
      <<: *probe
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8000/healthz"]

volumes:
  games:
