name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  # Every check, the install routes and actionlint among them.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0 # the last release's examples come from history
      - uses: astral-sh/setup-uv@v7
      - uses: mamba-org/setup-micromamba@v3 # for actionlint, and Windows' Python
      - name: Install Godot
        env:
          GH_TOKEN: ${{ github.token }}
          VERSION: 4.6.3-stable
        working-directory: ${{ runner.temp }}
        run: |
          gh release download "$VERSION" --repo godotengine/godot --pattern "Godot_v${VERSION}_linux.x86_64.zip"
          unzip -q Godot_*.zip
          echo "GODOT=$PWD/Godot_v${VERSION}_linux.x86_64" >> "$GITHUB_ENV"
      - run: uv python install 3.10 3.13 3.14
      - run: bash .ci/run

  # What can differ between systems: the tests with their pinned voxels, the contract, and installing.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0 # the last release's examples come from history
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.12"
      - run: npm install --no-audit --no-fund
        working-directory: packages/formats/tests
      - run: uv sync
      - run: uv run playwright install chromium
      - run: uv run pytest -m "slow or not slow" --ignore=packages/formats/tests/engines
      - run: uv run contract full --strict
      - run: uv run python -m tools.installs
