# shellcheck shell=bash
# Sourced by sim.sh and test.sh. `prepare EXTRAS` makes the virtual environment, or brings it up
# to date. PYTHON chooses the interpreter, VENV the folder, and LOCK the versions.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=${VENV:-$root/.venv}

give_up() {
    echo "bjbox: $1" >&2
    exit 1
}

prepare() {
    local python=${PYTHON:-python3} lock=${LOCK:-$root/requirements.lock} stamp wanted
    stamp=$venv/installed$1
    wanted=$(cat "$root/pyproject.toml" "$lock" | cksum)$root
    [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return

    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
        give_up "this needs Python 3.11 or later; install it, or name it as in PYTHON=python3.12"
    echo "Installing the packages in $venv. This can take a few minutes..." >&2
    "$python" -m venv "$venv" >/dev/null ||
        give_up "cannot make $venv; on Debian or Ubuntu, \`sudo apt install python3-venv\`"
    "$venv/bin/python" -m pip install --quiet --constraint "$lock" --editable "$root$1" ||
        give_up "pip could not install the packages; see its message above"
    echo "$wanted" >"$stamp"
}
