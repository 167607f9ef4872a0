# shellcheck shell=bash
# Containers with no engine and no registry. They need root, and stay in a folder of their own.
store=${VERDURE_CONTAINERS:-/var/tmp/verdure-containers}
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker # The OCI format has no health check.
export TMPDIR=$store                                  # Where buildah keeps a build's cache mounts.

buildah() { command buildah --root "$store/images" --runroot "$store/run" --storage-driver vfs "$@"; }

# Starts a script again as root, with a mount table of its own, and installs what it needs.
prepare_containers() {
    if [[ -z ${VERDURE_OWN_MOUNTS:-} ]]; then
        TMPDIR=/tmp as_root env VERDURE_OWN_MOUNTS=1 VERDURE_CONTAINERS="$store" unshare --mount "$0" "$@"
        exit
    fi
    mkdir -p "$store"
    install_packages buildah debootstrap git
}

# Makes the image localhost/debian:$1, unless it exists: the least of that release that has apt.
make_base() {
    local container
    if buildah inspect --type image "localhost/debian:$1" &>/dev/null; then return; fi
    container=$(buildah from scratch)
    debootstrap --variant=minbase "$1" "$(buildah mount "$container")" >"$store/debootstrap.log"
    buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$container"
    buildah run "$container" apt-get clean
    buildah commit --quiet --rm "$container" "localhost/debian:$1"
}
