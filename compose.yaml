# docker compose up -d runs the bot, with its settings from .env. See docs/hosting.md.
name: harbor-clash

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - data:/app/data
    - backups:/app/backups

services:
  bot:
    <<: *app
    env_file: .env
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: harbor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=harbor]
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql/data

  serve:
    <<: *app
    profiles: [serve]
    command: [serve]
    environment:
      HTTP_HOST: 0.0.0.0
    ports:
      - 127.0.0.1:8080:8080

volumes:
  data:
  backups:
  postgres:
