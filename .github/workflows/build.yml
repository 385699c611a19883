# NOT YET RUN. This has been checked with actionlint, but never on GitHub, and no one has built
# Hangtime with MSVC or on macOS. To publish the site, set Pages' source to GitHub Actions.
name: Build

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      # Without git, the checkout would be no repository, and one test clones it.
      - run: apt-get update && apt-get install -y git ca-certificates python3 unzip xz-utils
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - run: .ci/run

  # Plain CMake, which downloads what is missing.
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: macos-latest
            preset: release
          # The machine has MinGW's packages, which MSVC must not find.
          - os: windows-latest
            preset: fetched
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: cmake --preset ${{ matrix.preset }} -DHANGTIME_TESTS=ON
      - run: cmake --build build/${{ matrix.preset }} --config Release --parallel 3
      - run: ctest --test-dir build/${{ matrix.preset }} -C Release -j 3 --output-on-failure --no-tests=error

  zip:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ./dev windows test
      - uses: actions/upload-artifact@v4
        with:
          name: hangtime-windows
          path: build/windows/*.zip
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y ca-certificates python3 unzip xz-utils
      - uses: actions/checkout@v4
      - uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - run: ./dev web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/web/site

  publish:
    if: github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    needs: [linux, site]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
