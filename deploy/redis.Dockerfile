# Redis, started as `slovesa serve` starts it. Build from the root of the repository.
FROM redis:8
COPY services/launcher/slovesa/cut-torn-tail.sh /opt/
ENTRYPOINT ["sh", "/opt/cut-torn-tail.sh", "/data", "redis-check-aof", "docker-entrypoint.sh"]
