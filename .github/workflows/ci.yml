# Builds and runs the tests on Windows, macOS and Linux, with the engine in the headers and compiled once.
name: ci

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
  windows:
    name: ${{ matrix.compiler }}, ${{ matrix.config }}, ${{ matrix.vectors }}, header-only ${{ matrix.header_only }}
    runs-on: windows-2022
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        compiler: [cl, clang-cl]
        vectors: [SSE2, AVX2]
        header_only: ["ON", "OFF"]
        config: [Release, Debug]
        exclude:
          - {config: Debug, vectors: AVX2}
    env:
      TOOLSET: ${{ matrix.compiler == 'cl' && 'v143' || 'ClangCL' }}
      CXXFLAGS: ${{ matrix.vectors == 'AVX2' && '-arch:AVX2' || '' }}
    steps:
      - uses: actions/checkout@v5
      - name: Install the libraries
        run: |
          "$VCPKG_INSTALLATION_ROOT/vcpkg" install --triplet x64-windows catch2 fontconfig glm imgui nlohmann-json sdl2 sdl2-image tinygltf
      - name: Configure
        run: >
          cmake -S . -B build -G "Visual Studio 17 2022" -A x64 -T "$TOOLSET"
          --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
          -DEZ_TEST_HEADER_ONLY=${{ matrix.header_only }}
      - name: Build
        run: cmake --build build --config ${{ matrix.config }} --parallel 4
      # It would be left out of the build above if a library were not found.
      - name: Build the editor
        run: cmake --build build --config ${{ matrix.config }} --target ez-editor
      - name: Test
        run: ctest --test-dir build --build-config ${{ matrix.config }} --parallel 4 --output-on-failure --no-tests=error

  macos:
    name: macOS, header-only ${{ matrix.header_only }}
    runs-on: macos-15
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        header_only: ["ON", "OFF"]
    steps:
      - uses: actions/checkout@v5
      # Not every macOS image comes with vcpkg.
      - name: Install the libraries
        run: |
          git clone --depth 1 https://github.com/microsoft/vcpkg "$RUNNER_TEMP/vcpkg"
          "$RUNNER_TEMP/vcpkg/bootstrap-vcpkg.sh" -disableMetrics
          "$RUNNER_TEMP/vcpkg/vcpkg" install --vcpkg-root "$RUNNER_TEMP/vcpkg" catch2 fontconfig glm imgui nlohmann-json sdl2 sdl2-image
      - name: Configure
        run: >
          cmake -S . -B build -DCMAKE_BUILD_TYPE=Release
          --toolchain "$RUNNER_TEMP/vcpkg/scripts/buildsystems/vcpkg.cmake"
          -DEZ_TEST_HEADER_ONLY=${{ matrix.header_only }}
      - name: Build
        run: cmake --build build --parallel 3
      - name: Test
        run: ctest --test-dir build --parallel 3 --output-on-failure --no-tests=error

  linux:
    name: Linux, header-only ${{ matrix.header_only }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        header_only: ["ON", "OFF"]
    steps:
      - uses: actions/checkout@v5
      - name: Install the libraries
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends catch2 libglm-dev libimgui-dev libstb-dev nlohmann-json3-dev
      - name: Configure
        run: cmake -S . -B build -DCMAKE_BUILD_TYPE=Release -DEZ_TEST_HEADER_ONLY=${{ matrix.header_only }}
      - name: Build
        run: cmake --build build --parallel 4
      - name: Test
        run: ctest --test-dir build --parallel 4 --output-on-failure --no-tests=error

  tasks:
    name: Linux, ${{ matrix.command }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, ./dev release]
    # The formatting and the lints are those of this release's Clang.
    container:
      image: debian:12
      # ThreadSanitizer runs with address randomisation off, which Docker's default profile forbids.
      options: --security-opt seccomp=unconfined
    env:
      JOBS: 4
    steps:
      # Without git, the checkout would be an archive with no history.
      - name: Install git
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # ./dev compat builds the examples of the last release.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: ${{ matrix.command }}
