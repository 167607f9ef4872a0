# Two replicas behind nginx, at http://127.0.0.1:8080/. See docs/deployment.md.
name: verdure

services:
  verdure:
    image: verdure
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [serve, /scenes]
    environment:
      # Without a budget, each replica would allow itself up to half of the machine's memory.
      - VERDURE_MEMORY=${VERDURE_MEMORY:-2G}
      - VERDURE_PUBLIC_URL
      - VERDURE_STORE
      - VERDURE_TOKEN
    volumes:
      - ${SCENES:-../config/scenes}:/scenes:${SCENES_MODE:-ro}
    read_only: true
    tmpfs: ["/tmp:size=1g"]  # Uploads for a picture lie here, in memory.
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 130s  # More than --render-timeout.
    deploy:
      replicas: ${REPLICAS:-2}

  nginx:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    ports: ["${LISTEN:-127.0.0.1:8080}:8080"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    configs:
      - source: replicas
        target: /etc/nginx/replicas.conf
    cap_drop: [ALL]
    restart: unless-stopped
    depends_on:
      verdure:
        condition: service_healthy

configs:
  replicas:
    # Docker's own name server gives the address of every replica.
    content: |
      resolver 127.0.0.11 valid=5s ipv6=off;
      server verdure:8080 resolve fail_timeout=5s;
