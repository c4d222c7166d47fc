services:
  oddeven:
    build: .
    env_file:
      - path: .env
        format: raw # or Compose would read a $ in a password as a variable
    user: oddeven
    environment:
      # For the health check. Nothing outside the container can reach it.
      METRICS_PORT: "9108"
      # A rebuild copies the database, and /tmp is in memory.
      SQLITE_TMPDIR: /var/lib/oddeven
    volumes:
      - data:/var/lib/oddeven
    # Docker can't tell a bad token from a crash, so run `oddeven check` first: see docs/hosting.md.
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:9108/health")
      interval: 30s
      timeout: 15s
      start_period: 60s
    logging:
      driver: local

volumes:
  data:
