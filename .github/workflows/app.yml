name: Tests and the self-contained app

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install what Qt and the tests need
        if: runner.os == 'Linux'
        run: sudo "$(command -v python)" -I wine_gui/system_libraries.py --test
      - run: python resources/launchers/start.py --test

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build runs only on systems at least as new as the one that made it.
          - os: ubuntu-24.04
            container: python:3.12-bookworm
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.12"
      - name: Build and smoke-test, on a virtual screen
        if: runner.os == 'Linux'
        run: |
          apt-get update -qq
          apt-get install -y --no-install-recommends xvfb xauth
          python -I wine_gui/system_libraries.py
          xvfb-run --auto-servernum python resources/launchers/start.py --build
      - name: Build and smoke-test
        if: runner.os != 'Linux'
        run: python resources/launchers/start.py --build
      - name: Add and remove the launcher
        shell: bash
        run: |
          python resources/launchers/start.py install-launcher
          python resources/launchers/start.py install-launcher --remove
      - uses: actions/upload-artifact@v6
        with:
          name: wine-weights-${{ runner.os }}
          path: dist/wine-weights-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: wine-weights-*
          path: dist
          merge-multiple: true
      - name: Attach the archives to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.ref_name }}
        run: |
          if ! gh release view "$TAG" > /dev/null; then
            gh release create "$TAG" --verify-tag --notes "See CHANGELOG.md for what is new."
          fi
          gh release upload "$TAG" dist/* --clobber
