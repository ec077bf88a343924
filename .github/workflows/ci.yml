name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        # The Debian releases, and so the Pythons, that Raspberry Pi OS is built on.
        debian: [bookworm, trixie]
    container:
      image: debian:${{ matrix.debian }}
      options: --privileged # One test makes network namespaces.
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git python3
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - if: matrix.debian == 'bookworm'
        run: scripts/test-oldest.sh
