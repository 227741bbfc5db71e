name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # .ci/run installs Debian 12's browsers. Ubuntu has them only as snaps.
    container:
      image: python:3.11-bookworm
      # The tests of kills need a process that reaps orphans, and the browsers need shared memory.
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # one test installs the package from this repository's history
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Run every check
        # Firefox and git both refuse folders that belong to another user, as the runner's do.
        run: |
          export HOME=/root
          chown -R root .
          .ci/run
