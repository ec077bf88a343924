#!/bin/bash
# Install or upgrade bjbox on Raspberry Pi OS, or remove it. docs/build.md has the details.
set -Eeuo pipefail
umask 022

readonly PREFIX=/opt/bjbox
readonly CURRENT=$PREFIX/current
readonly CONFIG=/etc/bjbox/config.toml
readonly STATE=/var/lib/bjbox
readonly OLD_STATE=$STATE.before-upgrade
readonly WHEELS=$PREFIX/wheels
readonly FAILURE_LOG=/var/log/bjbox-failure.log
readonly COMMAND=/usr/local/bin/bjbox
readonly COMPLETION=/usr/local/share/bash-completion/completions/bjbox
readonly UNITS=/etc/systemd/system
readonly WIFI_PROFILE=/etc/NetworkManager/system-connections/bjbox-own-wifi.nmconnection
readonly WIFI_UUID=6f0c1b7e-5d21-4b0a-9a21-b1ac4ac40021
readonly APT_WAIT_SECONDS=300
# Without OpenBLAS, apt's NumPy uses a reference library with which the solver is much slower.
# NetworkManager needs dnsmasq-base to give phones their addresses on the box's own Wi-Fi.
readonly PACKAGES=(python3-venv python3-lgpio python3-systemd python3-numpy libopenblas0-pthread
    python3-gpiozero python3-smbus2 python3-evdev python3-pil python3-cbor2 iw dnsmasq-base)
readonly FROM_APT='numpy|gpiozero|colorzero|smbus2|evdev|pillow|cbor2|setuptools'
# Compiling msgspec takes about this many times the CPU time of making a virtual environment.
readonly COMPILE_FACTOR=8
# Longer than RestartSec, so that a daemon which dies just after it is ready is caught.
readonly SETTLE_SECONDS=5

checkout=$(dirname "$(dirname "$(realpath "$0")")")
doing="Starting"
release=""  # the new virtual environment, until it has proved itself
previous="" # the one that it replaces

usage() {
    cat <<END
Usage: sudo scripts/install.sh [--uninstall | --purge]

With no option, install bjbox or upgrade it to this checkout.
  --uninstall  remove bjbox; keep $CONFIG and $STATE
  --purge      remove those too, and the bjbox user
END
}

step() {
    doing=$1
    echo "==> $doing"
}

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

need_root() {
    ((EUID == 0)) || fail "this needs root: run it with sudo"
    [[ -d /run/systemd/system ]] || fail "systemd is not running; bjbox installs on Raspberry Pi OS"
    exec 9>/run/bjbox-install.lock
    flock --nonblock 9 || fail "another install.sh is running; wait for it to finish"
}

check_system() {
    getent group gpio i2c >/dev/null ||
        fail "there is no gpio or i2c group; bjbox installs on Raspberry Pi OS"
    /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "bjbox needs Python 3.11 or later: use Raspberry Pi OS Bookworm or Trixie"
}

# A new card runs apt by itself in its first minutes. `apt-get install` can be told to wait for
# that, but `apt-get update` has another lock, and fails at once if it is held.
update_package_lists() {
    local output deadline=$((SECONDS + APT_WAIT_SECONDS)) waiting=""
    until output=$(LC_ALL=C apt-get --quiet update 2>&1); do
        if [[ $output != *"Could not get lock"* ]] || ((SECONDS > deadline)); then
            echo "$output" >&2
            fail "apt could not update its lists (see above); run this again when it can"
        fi
        [[ -n $waiting ]] || echo "Waiting for another apt to finish..."
        waiting=yes
        sleep 3
    done
    echo "$output"
}

install_packages() {
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>&1) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    step "Installing ${missing[*]}"
    update_package_lists
    DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes --no-install-recommends \
        --option DPkg::Lock::Timeout="$APT_WAIT_SECONDS" install "${missing[@]}"
}

run_pip() {
    "$release/bin/pip" "$@" --disable-pip-version-check --no-cache-dir --find-links "$WHEELS"
}

# msgspec is the one compiled package that apt lacks, and PyPI has no 32-bit ARM wheel of it.
compile_msgspec_if_need_be() {
    local venv_seconds=$1 wanted=(--quiet --constraint "$release/constraints.txt" msgspec)
    if run_pip install --only-binary :all: "${wanted[@]}" 2>/dev/null; then return; fi
    run_pip index versions msgspec >/dev/null ||
        fail "pip cannot reach its index (see above); check the network, then run this again"
    install_packages gcc libc6-dev python3-dev
    step "Compiling msgspec, which has no wheel for this system"
    echo "At this machine's speed that takes about $(((venv_seconds + 1) * COMPILE_FACTOR / 60 + 1)) min." \
        "The result is kept for upgrades."
    CFLAGS="-O2 -g0" run_pip wheel --wheel-dir "$WHEELS" "${wanted[@]}" ||
        fail "msgspec did not compile (see above); check the free space, then run this again"
    step "Installing the Python packages"
}

# Each run gets a virtual environment of its own, so the running one is whole until the switch.
build_release() {
    step "Installing the Python packages"
    mkdir -p "$WHEELS"
    release=$(mktemp --directory "$PREFIX/release.XXXXXX")
    chmod 755 "$release"
    local TIMEFORMAT=%0U
    { time /usr/bin/python3 -m venv --system-site-packages "$release" 2>&3; } 3>&2 2>"$release/seconds"
    # The tested versions, less those that apt provides.
    grep -Eiv "^($FROM_APT)==" "$checkout/requirements.lock" >"$release/constraints.txt"
    compile_msgspec_if_need_be "$(<"$release/seconds")"
    run_pip install --quiet --only-binary :all: --constraint "$release/constraints.txt" "$checkout" ||
        fail "pip failed (see above); check the network and the free space, then run this again"
    cp -r "$checkout/systemd" "$release/units"
    install "$checkout/scripts/prepare.sh" "$release"
    _BJBOX_COMPLETE=bash_source "$release/bin/bjbox" >"$release/completion.bash"

    # One release of lgpio on PyPI is empty, and would hide apt's. Importing it leaves a FIFO.
    (cd "$release" && bin/python -c 'import systemd.daemon; from lgpio import gpiochip_open') ||
        fail "apt's lgpio or systemd module does not load (see above); remove any copy from pip"
    rm -f "$release"/.lgd-nfy*
}

add_user() {
    step "Setting up the bjbox user"
    getent group bjbox >/dev/null || groupadd --system bjbox
    getent passwd bjbox >/dev/null ||
        useradd --system --gid bjbox --home-dir "$STATE" --shell /usr/sbin/nologin bjbox
    install --directory --owner bjbox --group bjbox --mode 2770 "$STATE"
    [[ ${SUDO_USER:-root} == root ]] || usermod --append --groups bjbox,gpio,i2c "$SUDO_USER"
}

configure() {
    step "Checking $CONFIG"
    if [[ ! -e $CONFIG ]]; then
        "$release/bin/bjbox" config --template >"$release/config.toml"
        install -D --mode 644 "$release/config.toml" "$CONFIG"
    fi
    runuser --user bjbox -- "$release/bin/bjbox" config >/dev/null ||
        fail "correct $CONFIG (see above), then run this again"
}

enable_i2c() {
    # An upgrade leaves it alone: a box with no I2C part may be using those pins.
    [[ ! -e $CURRENT ]] || return 0
    step "Enabling I2C"
    if command -v raspi-config >/dev/null; then
        raspi-config nonint do_i2c 0
    else
        echo "There is no raspi-config here, so I2C stays as it is."
    fi
}

# The service's next start prepares again whatever its configuration calls for.
undo_preparations() {
    "$checkout/scripts/prepare.sh" --none
}

# A new version may convert the saved data to a format that the old one cannot read.
copy_saved_data() {
    step "Copying the saved data, in case the new version fails"
    rm -rf "$OLD_STATE" "$OLD_STATE.part"
    local size free
    size=$(du --summarize --block-size 1M "$STATE/" | cut -f 1)
    free=$(df --output=avail --block-size 1M "${STATE%/*}" | tail -n 1)
    ((free > 2 * size)) ||
        fail "copying and converting the saved data needs $((2 * size + 1)) MB; free some space"
    previous=$(readlink "$CURRENT")
    systemctl stop bjbox.service
    cp --archive "$STATE/." "$OLD_STATE.part"
    sync --file-system "$OLD_STATE.part"
    mv "$OLD_STATE.part" "$OLD_STATE"
}

# Each file is renamed into place, so this needs no free space, and a cut leaves no half of one.
restore_saved_data() {
    [[ -d $OLD_STATE ]] || return 0
    local file
    for file in "$STATE"/*; do
        [[ -e $OLD_STATE/${file##*/} && ! -d $file ]] || rm -rf "$file"
    done
    find "$OLD_STATE" -mindepth 1 -maxdepth 1 -exec mv --force --target-directory "$STATE" {} +
    rmdir "$OLD_STATE"
}

switch_to() {
    # The files must be on the card before the link that names them: the plug may be pulled.
    sync --file-system "$1"
    undo_preparations
    ln --symbolic --force --no-dereference "$1" "$CURRENT"
    install --mode 644 --target-directory "$UNITS" "$1"/units/*
    local unit
    for unit in "$UNITS"/bjbox-*.{service,path}; do
        [[ -e $1/units/${unit##*/} ]] || rm -f "$unit"
    done
    mkdir -p "${COMPLETION%/*}"
    ln --symbolic --force "$CURRENT/completion.bash" "$COMPLETION"
    ln --symbolic --force "$CURRENT/bin/bjbox" "$COMMAND"
    systemctl daemon-reload
    systemctl --quiet enable bjbox.service
    sync --file-system "$UNITS"
}

unit_property() {
    systemctl show --value --property "$1" bjbox.service
}

comes_up() {
    systemctl restart bjbox.service || return
    local pid
    pid=$(unit_property MainPID)
    sleep "$SETTLE_SECONDS"
    [[ $(unit_property ActiveState) == active && $(unit_property MainPID) == "$pid" ]]
}

start_service() {
    [[ ! -e $CURRENT ]] || copy_saved_data
    step "Starting the service"
    local cursor=$release/journal.cursor
    journalctl --quiet --lines 1 --cursor-file "$cursor" >/dev/null
    switch_to "$release"
    comes_up && return
    journalctl --quiet --no-pager --output cat --unit bjbox --cursor-file "$cursor" | tail -n 30 >&2
    [[ -n $previous ]] || fail "the service did not come up (see above); try: bjbox doctor"
    fail "the new version did not come up (see above)"
}

# However the run ends early, the box goes back to the version and the data that it had.
roll_back() {
    [[ -n $release ]] || return 0
    if [[ -n $previous ]]; then
        systemctl stop bjbox.service
        restore_saved_data
        rm -rf "$OLD_STATE.part"
        switch_to "$previous"
        if comes_up; then
            echo "The previous version is running again." >&2
        else
            echo "The previous version is back, but does not come up either: bjbox doctor" >&2
        fi
    fi
    # A first install that did not come up stays, so that `bjbox doctor` can say why.
    [[ $CURRENT -ef $release ]] || rm -rf "$release"
}

install_bjbox() {
    check_system
    trap roll_back EXIT
    install_packages "${PACKAGES[@]}"
    build_release
    add_user
    configure
    enable_i2c
    start_service
    trap - EXIT
    rm -rf "$OLD_STATE"
    find "$PREFIX" -maxdepth 1 -name 'release.*' ! -path "$release" -exec rm -rf {} +

    echo "bjbox is running, and starts at power-on."
    # Until it is set up, a new box's status only lists the default parts that it does not have.
    if [[ -n $previous ]]; then
        echo "Status: $(unit_property StatusText)"
    else
        echo "Log out and in again to use the bjbox command without sudo."
    fi
}

offer_setup() {
    local answer=no
    if [[ -z $previous && -t 0 && -t 1 ]]; then
        read -r -p "Set up its parts and phones now? [Y/n] " answer || answer=no
    fi
    # Closing 9 gives up the installer's lock.
    [[ ${answer,,} == n* ]] || exec "$COMMAND" setup 9>&-
    echo "To set up its parts and phones, run: sudo bjbox setup"
}

# This goes last and ignores a hang-up, because whoever runs it may be logged in over that Wi-Fi.
remove_own_wifi() {
    trap '' HUP
    rm -f "$WIFI_PROFILE" "${CONFIG%/*}/wifi.json"
    nmcli connection delete "$WIFI_UUID" &>/dev/null || true
}

uninstall() {
    step "Removing bjbox"
    if [[ -e $UNITS/bjbox.service ]]; then
        systemctl --quiet disable bjbox.service
        systemctl stop bjbox.service bjbox-poweroff.path
        if systemctl --quiet is-failed bjbox.service; then systemctl reset-failed bjbox.service; fi
    fi
    undo_preparations
    rm -rf "$PREFIX" "$COMMAND" "$COMPLETION" "$FAILURE_LOG" "$UNITS"/bjbox{,-*}.{service,path}
    systemctl daemon-reload
}

purge() {
    step "Removing the configuration, the saved data and the bjbox user"
    rm -rf "${CONFIG%/*}" "$STATE" "$OLD_STATE"{,.part} "$UNITS/bjbox.service.d"
    if getent passwd bjbox >/dev/null; then userdel bjbox; fi
    if getent group bjbox >/dev/null; then groupdel bjbox; fi
}

trap 'fail "stopped at \"$doing\": \`$BASH_COMMAND\` failed (see above)"' ERR
case $* in
"")
    need_root
    install_bjbox
    offer_setup
    ;;
--uninstall)
    need_root
    uninstall
    echo "Kept $CONFIG and $STATE; --purge removes them."
    remove_own_wifi
    ;;
--purge)
    need_root
    uninstall
    purge
    remove_own_wifi
    ;;
-h | --help) usage ;;
*) fail "unknown option '$*'; the options are --uninstall and --purge" ;;
esac
