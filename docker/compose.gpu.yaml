# Adds the machine's NVIDIA GPUs to compose.yaml. One replica drives them all.
services:
  verdure:
    environment:
      - VERDURE_DEVICE=all
      - VERDURE_REQUIRE_GPU=true
      - VERDURE_WORKERS_PER_DEVICE=${VERDURE_WORKERS_PER_DEVICE:-4}
      - VERDURE_MEMORY=${VERDURE_MEMORY:-4G}  # This suits four workers. Raise it for more GPUs.
    deploy:
      replicas: 1
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu, compute, graphics, utility]
