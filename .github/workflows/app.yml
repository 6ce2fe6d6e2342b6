name: Self-contained app

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only on systems at least as new as the one that made it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build and smoke-test, on a virtual screen
        if: runner.os == 'Linux'
        run: |
          sudo "$(command -v python)" -I wine_gui/system_libraries.py
          xvfb-run --auto-servernum python resources/launchers/start.py --build
      - name: Build and smoke-test
        if: runner.os != 'Linux'
        run: python resources/launchers/start.py --build
      - name: Add and remove the launcher
        shell: bash
        run: |
          python resources/launchers/start.py install-launcher
          python resources/launchers/start.py install-launcher --remove
      - uses: actions/upload-artifact@v4
        with:
          name: wine-weights-${{ runner.os }}
          path: dist/wine-weights-*
          if-no-files-found: error
