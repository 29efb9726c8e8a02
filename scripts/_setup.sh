# Sourced by the other scripts. `prepare EXTRAS SCREEN` makes .venv and installs whatever is missing.
# shellcheck shell=bash disable=SC2034 # The other scripts use the lists of libraries.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python=$root/.venv/bin/python

QT_LIBRARIES="libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libxkbcommon0 fonts-dejavu-core"
X11_LIBRARIES="libx11-xcb1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0
    libxcb-render-util0 libxcb-shape0 libxcb-xfixes0 libxcb-xkb1"
WAYLAND_LIBRARIES="libwayland-client0 libwayland-cursor0 libwayland-egl1"

install_debian_packages() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        # Newer releases call some libraries NAMEt64.
        case $(dpkg-query -W -f='${db:Status-Abbrev}' "$package" "${package}t64" 2>/dev/null || true) in
            *ii*) ;;
            *) missing+=("$package") ;;
        esac
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing Debian packages: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    } >/dev/null || echo "They could not be installed. If the app does not start, ask an administrator for them." >&2
}

make_venv() {
    local candidate
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$candidate" -c 'import ensurepip' 2>/dev/null || install_debian_packages "$candidate-venv"
            echo "Making $root/.venv" >&2
            "$candidate" -m venv "$root/.venv"
            return
        fi
    done
    echo "Regression Lab needs Python 3.11 or later." >&2
    exit 1
}

prepare() {
    local extras=$1 stamp=$root/.venv/installed-${1:-app}
    [ -x "$python" ] && [ -x "$root/.venv/bin/pip" ] || make_venv
    if ! cmp -s "$root/pyproject.toml" "$stamp"; then
        echo "Installing the Python packages in pyproject.toml${extras:+, with the extras: $extras}" >&2
        "$python" -m pip install --quiet --disable-pip-version-check --editable "$root${extras:+[$extras]}" >&2
        cp "$root/pyproject.toml" "$stamp"
    fi
    # shellcheck disable=SC2086 # Each list is split into its names.
    install_debian_packages $QT_LIBRARIES ${2:-}
}
