#!/usr/bin/env bash
# Installs bjbox as a user would, and tries it from outside the checkout.
#   scripts/check-install.sh                    a wheel built from this tree
#   scripts/check-install.sh "git+file://$PWD"  anything else that pip can install
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch

"${PYTHON:-python3}" -m venv venv
PATH=$scratch/venv/bin:$PATH
if (($#)); then
    pip install --quiet "$1"
else
    pip wheel --quiet --no-deps --wheel-dir dist "$root"
    pip install --quiet --only-binary :all: dist/*.whl
fi

bjbox --version
bjbox sim --keys "100A 10A B" --cards "T T T 7" | grep "YOU WIN"
bjbox advise T 6 --vs T --json | grep -o '"hit"' | sed 1q
python - <<'EOF'
import os, pty, re, sys

# The picture, in a terminal of its own, with the panel beside it.
child, terminal = pty.fork()
if not child:
    os.execvp("timeout", "timeout --foreground 60 bjbox sim --state state --listen :0".split())
drawn = b""
while not (b"Bank=$" in drawn and (url := re.search(rb"http://[\d.:]+/", drawn))):
    drawn += os.read(terminal, 65536)

from urllib.request import ProxyHandler, build_opener

fetch, address = build_opener(ProxyHandler({})).open, url[0].decode()
files = re.findall(r'(?:src|href)="/?([\w./-]+)"', fetch(address).read().decode())
assert files and all(fetch(address + file).read() for file in files)
os.write(terminal, b"q")
try:
    while os.read(terminal, 65536):
        pass
except OSError:
    pass
print("the picture and the panel work")
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
EOF
