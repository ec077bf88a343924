#!/usr/bin/env bash
# Runs the tests on the oldest version of each library that pyproject.toml allows.
# Those are for Python 3.11, which PYTHON must name if python3 is newer.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"${PYTHON:-python3}" - >"$scratch/oldest.lock" <<'EOF'
import pathlib, tomllib
for wanted in tomllib.loads(pathlib.Path("pyproject.toml").read_text())["project"]["dependencies"]:
    print(wanted.partition(",")[0].replace(">=", "=="))
EOF
# The linters are left out, because they need newer libraries than bjbox does.
EXTRA="test" VENV=$scratch/venv LOCK=$scratch/oldest.lock scripts/test.sh "$@"
