# Installs what is missing. Sourced by ./run and .ci/run, which set $root.

# A "command:package" entry is satisfied by that command from anywhere on the PATH.
build_packages=(cc:gcc libc6-dev cmake:cmake ninja:ninja-build pkg-config:pkg-config node:nodejs npm:npm
    libwebsockets-dev libwebsockets-evlib-uv libssl-dev libcurl4-openssl-dev node-llhttp
    libuv1-dev libjansson-dev libsqlite3-dev libpq-dev libnats-dev libsodium-dev
    zlib1g-dev libzip-dev libutf8proc-dev libcsv-dev libgumbo-dev libpng-dev libgif-dev
    wordnet-base scowl)
test_packages=(libcmocka-dev chromium:chromium curl:curl jq:jq sqlite3:sqlite3 golly wamerican
    nginx-light openssl:openssl javac:default-jdk-headless python3-requests python3-websockets
    firefox-esr:firefox-esr)
cluster_packages=(postgresql nats-server nginx-light curl:curl openssl:openssl sqlite3:sqlite3)
check_packages=(clang:clang libclang-rt-dev clang-format:clang-format clang-tidy:clang-tidy pyflakes3)

is_installed() {
    if [[ $1 == *:* ]]; then
        command -v "${1%%:*}" >/dev/null
    else
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
    fi
}

need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. If the build fails, install its equivalents of: ${*#*:}" >&2
        return
    fi
    local entry missing=() as_root=()
    for entry; do
        is_installed "$entry" || missing+=("${entry#*:}")
    done
    ((${#missing[@]})) || return 0
    if ((EUID)); then
        as_root=(sudo)
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
    fi
    echo "Installing with apt: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# usage: need_node_modules [--omit=dev]
need_node_modules() {
    local stamp=$root/node_modules/.package-lock.json probe=eslint
    (($#)) && probe=esbuild
    if [[ ! -d $root/node_modules/$probe || $root/package-lock.json -nt $stamp ]]; then
        echo "Installing with npm: the packages in package.json" >&2
        (cd "$root" && npm ci --ignore-scripts --loglevel=error "$@")
    fi
}
