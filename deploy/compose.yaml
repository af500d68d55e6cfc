# Memos, two replicas of the MCP server, and nginx in front of them. See docs/deploy.md.
# Both ports are open to this computer only, and nothing here speaks TLS.
name: memos

x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-replica: &replica
  <<: *confined
  build: ..
  env_file: [settings.env]
  volumes:
    # One volume for all replicas: it holds their write locks, and any sign-ins and undo journal.
    - state:/var/lib/memos-toolkit
    - key:/etc/memos-toolkit
  # A replica gives the calls under way 25 s, and then still ends a write that it has sent.
  stop_grace_period: 60s
  depends_on: [memos]

services:
  memos:
    image: neosmemo/memos:0.31.0
    restart: unless-stopped
    # The first person to sign up becomes the admin.
    ports: ["127.0.0.1:5230:5230"]
    volumes: ["memos:/var/opt/memos"]

  mcp-1: *replica
  mcp-2: *replica

  nginx:
    <<: *confined
    image: nginxinc/nginx-unprivileged:stable-alpine
    ports: ["127.0.0.1:8787:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    stop_signal: SIGQUIT
    stop_grace_period: 60s
    # nginx looks up the replicas' addresses once, so it restarts when Compose replaces one.
    depends_on:
      mcp-1: { condition: service_healthy, restart: true }
      mcp-2: { condition: service_healthy, restart: true }

volumes:
  memos:
  state:
  key:
