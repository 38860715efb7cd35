# A tag such as rock-v0.2.1 releases the one distribution in the folder of that name. See docs/maintaining/releasing.md.
name: Publish

on:
  push:
    tags: ["*-v[0-9]*"]

permissions: {}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    outputs:
      name: ${{ steps.release.outputs.name }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.12"
          enable-cache: false # nothing that another run left behind may reach a release
      - name: Find the distribution, and check its versions against the tag
        id: release
        run: uv run python -m tools.release "$GITHUB_REF_NAME" >> "$GITHUB_OUTPUT"
      - name: Run the contract
        run: uv run contract full --strict
      - name: Check the pinned voxels
        run: uv run pytest generators -k digest
      - name: Open what earlier releases stored
        run: uv run pytest tests/test_releases.py
      - name: Make the READMEs' links work on an index
        run: uv run python -m tools.readme "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - name: Build without the workspace's sources
        env:
          NAME: ${{ steps.release.outputs.name }}
        run: uv build --package "$NAME" --no-sources --out-dir dist
      - name: Try the wheel in clean environments
        run: uv run python -m tools.installs imports wheels --wheel dist/*.whl
      - uses: actions/upload-artifact@v6
        with:
          name: dist
          path: dist/
          if-no-files-found: error

  # Only this job may publish, and it runs none of the repository's code.
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: ${{ needs.build.outputs.name }}
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist/
      - uses: pypa/gh-action-pypi-publish@release/v1
