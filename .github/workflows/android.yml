name: Android APK

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - name: Install Buildozer
        run: |
          sudo apt-get update
          sudo apt-get install -y autoconf automake autopoint cmake gettext libffi-dev libltdl-dev \
            libssl-dev libtool pkg-config unzip zip zlib1g-dev
          pip install buildozer "cython<3.1" setuptools
      - run: buildozer android debug
      - uses: actions/upload-artifact@v4
        with:
          name: tableside-apk
          path: bin/*.apk
          if-no-files-found: error
