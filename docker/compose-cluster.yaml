# Three nodes behind nginx. From the project's root, with a password of letters and digits:
#   SITE_PASSWORD=... docker compose -f docker/compose-cluster.yaml up -d
name: gridhall-cluster

x-node: &node
  image: gridhall
  pull_policy: never
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  ulimits:
    nofile: 65536
  environment:
    GRIDHALL_DATABASE: postgres://gridhall:${SITE_PASSWORD:?}@postgres/gridhall
    GRIDHALL_NATS: nats://gridhall:${SITE_PASSWORD:?}@nats
    GRIDHALL_TRUSTED_PROXIES: 172.29.71.10
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_started }

# nginx looks names up only when it starts, so the nodes have fixed addresses.
services:
  node1:
    <<: *node
    build:
      context: ..
      dockerfile: docker/Dockerfile
    networks: { default: { ipv4_address: 172.29.71.11 } }
  node2:
    <<: *node
    networks: { default: { ipv4_address: 172.29.71.12 } }
  node3:
    <<: *node
    networks: { default: { ipv4_address: 172.29.71.13 } }

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports: ["127.0.0.1:8080:80"]
    volumes: ["./nginx.conf:/gridhall.conf:ro"]
    networks: { default: { ipv4_address: 172.29.71.10 } }
    depends_on: [node1, node2, node3]
    command:
      - sh
      - -c
      - >-
        sed 's/server 127.0.0.1:8080;/server node1:8080; server node2:8080; server node3:8080;/'
        /gridhall.conf >/etc/nginx/conf.d/default.conf && exec nginx -g 'daemon off;'

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: gridhall
      POSTGRES_PASSWORD: ${SITE_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 2s

  nats:
    image: nats:2
    restart: unless-stopped
    command: [--user, gridhall, --pass, "${SITE_PASSWORD:?}"]

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.71.0/24, ip_range: 172.29.71.128/25 }]

volumes:
  database:
