# Linux runs all that a change must pass. The suite needs Linux, so Windows and macOS build the library, the games
# and the starter project from vcpkg.json, and play the released replays, which must end on Linux's hashes.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Linux
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init --shm-size=1g
    steps:
      - name: Install Git, for the released programs in the history
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Build and test
        run: .ci/run
      - name: Play the released replays
        run: cmake -DPROGRAM_FOLDER=build/bin -DOUTPUT=linux.txt -P tests/released/play_replays.cmake
      - uses: actions/upload-artifact@v5
        with:
          name: closing-lines-linux
          path: linux.txt

  vcpkg:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: Windows, runner: windows-2022, preset: visual-studio}
          - {name: macOS, runner: macos-15, preset: macos}
    env:
      PRESET: ${{ matrix.preset }}
      ROOT: ${{ github.workspace }}
      VCPKG_ROOT: ${{ github.workspace }}/build/vcpkg
      VCPKG_DEFAULT_BINARY_CACHE: ${{ github.workspace }}/build/vcpkg-cache
      VCPKG_DISABLE_METRICS: 1
      CMAKE_BUILD_PARALLEL_LEVEL: 3
    steps:
      - uses: actions/checkout@v5
      - name: Get vcpkg, with the history that holds the manifest's baseline
        uses: actions/checkout@v5
        with:
          repository: microsoft/vcpkg
          path: build/vcpkg
          fetch-depth: 0
      - name: Install what libsodium's port builds with
        if: runner.os == 'macOS'
        run: brew install autoconf autoconf-archive automake libtool
      - uses: actions/cache@v4
        with:
          path: build/vcpkg-cache
          key: vcpkg-${{ matrix.runner }}-${{ github.run_id }}
          restore-keys: vcpkg-${{ matrix.runner }}-
      - name: Build the library and the games
        run: |
          mkdir -p build/vcpkg-cache
          cmake --preset "$PRESET"
          cmake --build --preset "$PRESET"
      - name: Play the released replays
        run: cmake "-DPROGRAM_FOLDER=build/$PRESET/bin" "-DOUTPUT=$PRESET.txt" -P tests/released/play_replays.cmake
      - uses: actions/upload-artifact@v5
        with:
          name: closing-lines-${{ matrix.preset }}
          path: ${{ matrix.preset }}.txt
      - name: Build, test and ship the starter project, on the installed library
        run: |
          root=${ROOT//\\//}
          cmake --install "build/$PRESET" --config Release --component library --prefix "$root/build/prefix"
          cmake -S demos/starter -B build/starter -DCMAKE_BUILD_TYPE=Release \
            --toolchain "$root/build/vcpkg/scripts/buildsystems/vcpkg.cmake" -DVCPKG_MANIFEST_MODE=OFF \
            "-DVCPKG_INSTALLED_DIR=$root/build/$PRESET/vcpkg_installed" "-DCMAKE_PREFIX_PATH=$root/build/prefix"
          cmake --build build/starter --config Release
          ctest --test-dir build/starter --build-config Release --output-on-failure --no-tests=error
          cmake --build build/starter --config Release --target rockfall-ship

  same-hashes:
    name: The same hashes everywhere
    needs: [linux, vcpkg]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: closing-lines-*
          merge-multiple: true
      - name: Compare with Linux
        run: |
          diff --strip-trailing-cr linux.txt visual-studio.txt
          diff --strip-trailing-cr linux.txt macos.txt
