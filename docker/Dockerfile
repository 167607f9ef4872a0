# From the repository's root: docker build --file docker/Dockerfile --tag verdure .
ARG BASE=docker.io/library/debian:13-slim

FROM ${BASE} AS build
COPY scripts/lib/packages.sh /tmp/
RUN bash -ec 'source /tmp/packages.sh; install_packages "${build_packages[@]}" "${packaging_packages[@]}" ccache'
COPY . /src
# All the cores by default.
ARG JOBS=
# The settings let ccache reuse what is built on precompiled headers: see "Precompiled headers" in its manual.
RUN --mount=type=cache,target=/ccache \
    export PATH=/usr/lib/ccache:$PATH CCACHE_DIR=/ccache CCACHE_DEPEND=1 CXXFLAGS=-fpch-preprocess \
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime \
        CMAKE_BUILD_PARALLEL_LEVEL=${JOBS:-$(nproc)} VERDURE_CMAKE_ARGS=-DVERDURE_BUILD_TESTS=OFF \
    && /src/scripts/package deb && mv /src/build/packages /packages && rm -r /src

FROM ${BASE}
COPY --from=build /packages/verdure_*.deb /tmp/
RUN apt-get -qq update \
    && DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends /tmp/verdure_*.deb curl \
    && apt-get clean && rm -r /var/lib/apt/lists/* /tmp/*.deb \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin verdure \
    && XDG_CACHE_HOME=/var/cache verdure bake && chown -R verdure: /var/cache/verdure \
    && install -d -o verdure -g verdure /scenes /var/cache/verdure/places
# EGL loads NVIDIA's driver only if a vendor file names it. With no GPU, EGL skips the file and llvmpipe draws.
COPY docker/10_nvidia.json /usr/share/glvnd/egl_vendor.d/
# NVIDIA's container toolkit mounts the driver's EGL library for `graphics`, and its shader compiler for `compute`.
ENV NVIDIA_DRIVER_CAPABILITIES=compute,graphics,utility
# GKE mounts the driver here instead, and does not add the folder to the loader's search path.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64
# Compiled shaders go to /tmp, which is all that a read-only container can write.
ENV XDG_CACHE_HOME=/var/cache MESA_SHADER_CACHE_DIR=/tmp __GL_SHADER_DISK_CACHE_PATH=/tmp \
    VERDURE_HOST=0.0.0.0 VERDURE_PORT=8080
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /scenes
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=120s \
    CMD curl --fail --silent --show-error --noproxy '*' "http://127.0.0.1:${VERDURE_PORT}/healthz"
ENTRYPOINT ["verdure"]
CMD ["serve"]
