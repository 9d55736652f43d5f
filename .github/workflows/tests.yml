name: Tests

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Draw through Direct3D, since the runner has no OpenGL driver
        if: runner.os == 'Windows'
        shell: bash
        run: echo KIVY_GL_BACKEND=angle_sdl2 >> "$GITHUB_ENV"
      # Each runner has Chrome, but the browser tests skip unless it is on the PATH.
      - name: Put Chrome on the PATH
        shell: bash
        run: |
          case "$RUNNER_OS" in
            Linux)
              google-chrome --version ;;
            Windows)
              test -x "/c/Program Files/Google/Chrome/Application/chrome.exe"
              printf '%s\n' 'C:\Program Files\Google\Chrome\Application' >> "$GITHUB_PATH" ;;
            macOS)
              chrome="/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
              test -x "$chrome"
              mkdir "$RUNNER_TEMP/browser"
              printf '#!/bin/sh\nexec "%s" "$@"\n' "$chrome" > "$RUNNER_TEMP/browser/google-chrome"
              chmod +x "$RUNNER_TEMP/browser/google-chrome"
              echo "$RUNNER_TEMP/browser" >> "$GITHUB_PATH" ;;
          esac
      - run: python play.py test --long

  android:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: ${{ runner.temp }}/micromamba/micromamba
          init-shell: none
      - run: PATH="$RUNNER_TEMP/micromamba:$PATH" .ci/android
