name: C library

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: macos-15-intel, name: macos-x86_64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    env:
      NAME: rowbits-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - name: Build the archive
        run: |
          cmake -S . -B build
          cmake --build build --config Release
          cmake --install build --config Release --prefix "$PWD/$NAME"
          cp LICENSE-* "$NAME"
          mkdir dist
          if [[ $RUNNER_OS == Windows ]]; then
            cmake -E tar cf "dist/$NAME.zip" --format=zip "$NAME"
          else
            cmake -E tar czf "dist/$NAME.tar.gz" "$NAME"
          fi
          rm -r "$NAME"
      - name: Unpack it somewhere else, and run the examples on it
        run: |
          mkdir unpacked
          (cd unpacked && cmake -E tar xf ../dist/*)
          cmake -S examples/c -B examples-build -DCMAKE_PREFIX_PATH="$PWD/unpacked/$NAME" \
            -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$PWD/programs" -DCMAKE_BUILD_TYPE=Release
          cmake --build examples-build --config Release
          programs/first_steps
          programs/search
      - name: Run the C example with FetchContent
        env:
          CARGO_PROFILE_RELEASE_OPT_LEVEL: 0
        run: |
          cmake -S examples/c -B fetched -DROWBITS_SOURCE="$PWD" \
            -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$PWD/fetched/programs" -DCMAKE_BUILD_TYPE=Release
          cmake --build fetched --config Release --target first_steps
          fetched/programs/first_steps
      - name: Run the C example on the shared library
        if: runner.os != 'Windows'
        run: |
          cc -Iinclude examples/c/first_steps.c -L"unpacked/$NAME/lib" -lrowbits -Wl,-rpath,"$PWD/unpacked/$NAME/lib"
          ./a.out
      # .ci/run does this on Linux.
      - name: Check that the static library is sealed
        if: runner.os == 'macOS'
        run: |
          .ci/linking/check-macos.sh "unpacked/$NAME/lib/librowbits.a" sealed
          sealed/first_steps
          sealed/neighbours
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}
          path: dist

  attach:
    if: github.event_name == 'release'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release upload "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
