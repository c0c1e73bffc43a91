services:
  assent:
    build: .
    environment:
      DATABASE_URL: postgresql://assent:${POSTGRES_PASSWORD}@postgres:5432/assent
    # Any other setting, such as ASSENT_URL.
    env_file: .env
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    # Longer than Assent gives the calls that are under way.
    stop_grace_period: 30s

  postgres:
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: assent
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a password of letters and digits in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP, which the image's short-lived first server does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=assent]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  data:
  postgres:
