name: Tests

on:
  push:
  pull_request:

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Draw through Direct3D, since the runner has no OpenGL driver
        if: runner.os == 'Windows'
        shell: bash
        run: echo KIVY_GL_BACKEND=angle_sdl2 >> "$GITHUB_ENV"
      - run: python play.py test
