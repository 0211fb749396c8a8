# Manita on one machine, behind HTTPS. It reads DOMAIN, POSTGRES_PASSWORD and the two links from .env.
services:
  manita:
    build: .
    command: ["manita", "--host", "0.0.0.0", "--workers", "${WORKERS:-2}"]
    environment:
      MANITA_URL: https://${DOMAIN:?Set DOMAIN in .env}
      MANITA_TRUSTED_PROXIES: 172.30.0.0/24
      DATABASE_URL: postgres://manita:${POSTGRES_PASSWORD}@postgres/manita
      REDIS_URL: redis://redis
      MANITA_CONTACT: ${MANITA_CONTACT:-}
      MANITA_SOURCE_URL: ${MANITA_SOURCE_URL:-}
    volumes: ["manita:/data"]
    networks:
      default:
        ipv4_address: 172.30.0.10  # nginx looks it up only once, and it must outlast an upgrade
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    init: true
    restart: unless-stopped

  postgres:
    image: postgres:15
    # A server that vanishes in mid-move must not leave its table locked.
    command: ["postgres", "-c", "idle_in_transaction_session_timeout=30s"]
    environment:
      POSTGRES_USER: manita
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "manita"]
      interval: 5s
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped

  redis:
    image: redis:7
    command: ["redis-server", "--save", ""]  # it only carries news, and stores nothing
    restart: unless-stopped

  proxy:
    build: deploy
    ports: ["80:80", "443:443"]
    volumes: ["/etc/letsencrypt:/etc/letsencrypt:ro"]
    depends_on: [manita]
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{subnet: 172.30.0.0/24, ip_range: 172.30.0.128/25}]

volumes:
  manita:
  postgres:
