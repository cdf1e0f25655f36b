# The programs that the tests need, and a PostgreSQL and a Redis that last as long as this shell.

scratch=$(mktemp -d)
chmod 711 "$scratch"
export PATH=$PATH:$scratch/bin
trap stop_services EXIT

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
    local package missing=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) != *"ok installed" ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]})); then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -o Dpkg::Options::=--force-unsafe-io \
            -y -qq --no-install-recommends "${missing[@]}"
    fi
}

install_programs() {
    apt_install chromium-headless-shell curl fonts-dejavu-core fonts-liberation git poppler-utils \
        postgresql nginx-light openssl python3-venv redis-server \
        firefox-esr webkit2gtk-driver xvfb libegl1 libgl1-mesa-dri
    if command -v docker-compose >/dev/null; then
        return
    elif command -v micromamba >/dev/null &&
        micromamba create -y -q -p "$scratch/compose" -c conda-forge docker-compose; then
        mkdir "$scratch/bin"
        ln -s "$scratch/compose/bin/docker-compose" "$scratch/bin/"
    else
        apt_install docker-compose
    fi
}

free_port() {
    python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# PostgreSQL refuses to run as root.
pg() {
    local program
    program=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)/$1
    shift
    if [ "$(id -u)" = 0 ]; then
        (cd / && runuser -u postgres -- "$program" "$@")
    else
        "$program" "$@"
    fi
}

# Sets $postgres to the server's URL. It has one empty database, shipslog.
start_postgres() {
    local port folder=$scratch/postgres
    port=$(free_port)
    mkdir "$folder"
    if [ "$(id -u)" = 0 ]; then chown postgres "$folder"; fi
    pg initdb -D "$folder" -U shipslog -A trust -E UTF8 --locale C.UTF-8 --no-sync >/dev/null
    pg pg_ctl start -s -w -D "$folder" -l "$folder/log" \
        -o "-h 127.0.0.1 -p $port -k $folder -c fsync=off"
    pg createdb -h 127.0.0.1 -p "$port" -U shipslog shipslog
    postgres=postgres://shipslog@127.0.0.1:$port
}

# Sets $redis to the server's URL.
start_redis() {
    local port
    port=$(free_port)
    redis-server --bind 127.0.0.1 --port "$port" --dir "$scratch" --save "" >"$scratch/redis.log" &
    redis_pid=$!
    timeout 30 sh -c "until redis-cli -p $port ping >/dev/null 2>&1; do sleep 0.2; done"
    redis=redis://127.0.0.1:$port/0
}

stop_services() {
    if [ -n "${redis_pid:-}" ]; then
        kill "$redis_pid" && wait "$redis_pid" || true
    fi
    if [ -f "$scratch/postgres/postmaster.pid" ]; then
        pg pg_ctl stop -s -m immediate -D "$scratch/postgres" || true
    fi
    rm -rf "$scratch"
}
