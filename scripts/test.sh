#!/usr/bin/env bash
# Runs the tests, setting up whatever they need from pip. Arguments go to pytest.
# A test that needs a system package is skipped without it; .ci/run installs them all.
set -euo pipefail
# shellcheck source=scripts/venv.sh
source "$(dirname "$0")/venv.sh"

prepare "[${EXTRA:-dev}]"
if ! "$venv/bin/python" -c "import systemd.daemon" 2>/dev/null &&
    pkg-config --exists libsystemd 2>/dev/null; then
    "$venv/bin/python" -m pip install --quiet "systemd-python>=235" ||
        echo "systemd-python did not compile, so its tests will not run" >&2
fi
cd "$root"
exec "$venv/bin/python" -m pytest -q --numprocesses auto --maxprocesses 4 "$@"
