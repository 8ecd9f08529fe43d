name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    env:
      # This job fails on any warning, and each new Rust brings new ones. The other jobs take the runner's Rust.
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /home/runner/.local/bin/micromamba
      - uses: actions/cache@v5
        with:
          path: ~/.cache/rowbits-ci
          key: ci-${{ matrix.os }}-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('**/Cargo.lock', '.ci/setup') }}
      # What the scheduled fuzzing has found.
      - uses: actions/cache/restore@v5
        with:
          path: fuzz/corpus
          key: fuzz-${{ matrix.os }}-generic-${{ github.run_id }}
          restore-keys: fuzz-${{ matrix.os }}-generic-
      - run: .ci/run
      - run: ~/.cache/rowbits-ci/tools/bin/cargo-deny --all-features check advisories

  benchmarks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        # Named, it fails when the first command of a pipe does.
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: mkdir results
      - run: scripts/bench_table.py | tee results/kernels.md "$GITHUB_STEP_SUMMARY"
      - run: cp -r target/bench-table/criterion results
      - run: cargo run --release --manifest-path benches/peers/Cargo.toml | tee results/peers.tsv
        env:
          RUSTFLAGS: -C target-cpu=native
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: benchmarks-${{ matrix.os }}
          path: results

  # Miri is thousands of times slower than a CPU, so this takes the tests nearest to the `unsafe` of src/simd.
  miri:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    env:
      RUSTUP_TOOLCHAIN: nightly
      # Miri detects only the features that the build targets.
      RUSTFLAGS: -C target-feature=+avx2,+bmi1,+bmi2,+lzcnt,+popcnt
      MIRIFLAGS: -Zmiri-disable-isolation
      ROWBITS_SPARSE: 1
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install nightly --profile minimal --component miri,rust-src
      - run: 'cargo miri test --lib -- simd::'
      - run: 'cargo miri test --test networks -- elements::'
      - run: 'cargo miri test --test go -- planes:: point_sets::'

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, expect: ROWBITS_EXPECT_BACKEND=neon }
          # Some of these runners have AVX-512.
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: ${{ matrix.expect }} cargo test --all-features
