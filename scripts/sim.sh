#!/usr/bin/env bash
# Opens the simulator, setting up whatever it needs. Arguments go to `bjbox sim`.
set -euo pipefail
# shellcheck source=scripts/venv.sh
source "$(dirname "$0")/venv.sh"

prepare ""
exec "$venv/bin/bjbox" sim "$@"
