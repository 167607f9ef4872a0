# Adds the machine's NVIDIA GPUs to compose.yaml. One replica drives them all.
services:
  verdure:
    environment:
      - VERDURE_DEVICE=all
      - VERDURE_REQUIRE_GPU=true
    deploy:
      replicas: 1
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu, graphics, utility]
