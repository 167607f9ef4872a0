# shellcheck shell=bash
study_packages=()

# Builds Verdure, and runs a module of scripts/studies in the caller's folder.
run_study() {
    local root
    root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..
    # shellcheck source=scripts/lib/packages.sh
    source "$root/scripts/lib/packages.sh"
    install_packages python3-gdal "${study_packages[@]}"
    "$root/scripts/build"
    PYTHONPATH=$root exec /usr/bin/python3 -B -m "scripts.studies.$1" "${@:2}"
}
