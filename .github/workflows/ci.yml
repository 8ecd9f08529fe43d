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
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /home/runner/.local/bin/micromamba
      - uses: actions/cache@v5
        with:
          path: ~/.cache/rowbits-ci
          key: ci-${{ matrix.os }}-${{ hashFiles('**/Cargo.lock', '.ci/setup') }}
      - run: .ci/run
      - run: ~/.cache/rowbits-ci/tools/bin/cargo-deny --all-features check advisories
      - run: cargo bench --features records
      - run: cargo run --release --manifest-path benches/peers/Cargo.toml
        env:
          RUSTFLAGS: -C target-cpu=native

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
