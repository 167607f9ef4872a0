#!/usr/bin/env bash
# Runs in the image, after main_job.sh, with the root and /scenes read-only. $1 is the image's health check.
set -euo pipefail
trap 'echo "Failed: $BASH_COMMAND" >&2' ERR
fails() { ! "$@" 2>/dev/null; }

((EUID != 0))
fails touch /var/cache/verdure/probe
fails touch /scenes/probe
grep -q libEGL_nvidia /usr/share/glvnd/egl_vendor.d/*
[[ $NVIDIA_DRIVER_CAPABILITIES == compute,graphics,utility ]]
[[ $LD_LIBRARY_PATH == /usr/local/nvidia/lib64 ]]
verdure doctor

mkdir /tmp/copy && cp -r /var/cache/verdure /tmp/copy/
XDG_CACHE_HOME=/tmp/copy verdure bake 2>&1 | grep 'Added 0 bakes'

# With no engine, the container has the machine's own network.
verdure serve /scenes --host 127.0.0.1 --port 0 2>/tmp/log &
server=$!
trap 'kill "$server" 2>/dev/null || cat /tmp/log' EXIT
until VERDURE_PORT=$(grep -oPm 1 'Serving at http://127.0.0.1:\K\d+' /tmp/log); do kill -0 "$server" && sleep 0.2; done
ask() { curl --fail --silent --show-error --noproxy '*' "http://127.0.0.1:$VERDURE_PORT$1" "${@:2}"; }
ask /readyz --retry 60 --retry-delay 1
sh -c "$1"
ask '/v1/scenes/hill/render.png?width=160&height=90&quality=draft' --output /tmp/served.png
verdure compare /scenes/hill.png /tmp/served.png --tolerance 0

kill -TERM "$server"
wait "$server"
fails sh -c "$1"
