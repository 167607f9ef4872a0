# shellcheck shell=bash
# The system packages of each job, by their names in Debian and Ubuntu.
# shellcheck disable=SC2034  # The scripts that source this file use the lists.

build_packages=(
    g++ cmake ninja-build pkgconf python3-glad
    libegl-dev libegl-mesa0 libgl1-mesa-dri prometheus-cpp-dev
    libarchive-dev libassimp-dev libcli11-dev libcpp-httplib-dev libfmt-dev libgdal-dev libglm-dev libjpeg-dev
    libmeshoptimizer-dev libpng-dev libspdlog-dev libstb-dev libwebp-dev libxxhash-dev nlohmann-json3-dev
    libdraco-dev libgeos-dev libjs-leaflet libsqlite3-dev libtbb-dev libtinygltf-dev libzstd-dev zlib1g-dev
    catch2 python3-numpy python3-pil
)
test_packages=(
    python3-gdal chromium chromium-driver python3-selenium python3-yaml curl
    libjson-validator-perl python3-prometheus-client mesa-vulkan-drivers
)
lint_packages=(git clang-format clang-tidy glslang-tools shellcheck flake8 mypy eslint node-typescript)
sanitizer_packages=(clang libclang-rt-dev llvm)
packaging_packages=(dpkg-dev file patchelf)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing. With no apt, it can only say what is needed.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. Verdure needs its equivalents of these Debian packages: $*" >&2
        return
    fi
    local installed package missing=()
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}" >&2
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    # One broken source fails the update, though the others may hold all that is needed.
    as_root "${apt[@]}" update >&2 || true
    if ! as_root "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
}
