name: Fuzz

on:
  schedule:
    # Twice a week, since GitHub drops a cache that goes unused for seven days.
    - cron: '17 2 * * 1,4'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
        cpu: [generic, native]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 300
    env:
      RUSTUP_TOOLCHAIN: nightly
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install nightly --profile minimal
      - run: cargo install --locked cargo-fuzz@0.13.2
      # A cache never changes, so each run saves under a new key and starts from the latest.
      - uses: actions/cache/restore@v5
        id: corpus
        with:
          path: fuzz/corpus
          key: fuzz-${{ matrix.os }}-${{ matrix.cpu }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fuzz-${{ matrix.os }}-${{ matrix.cpu }}-
      - name: Fuzz each target, and keep the inputs that add coverage
        env:
          RUSTFLAGS: ${{ matrix.cpu == 'native' && '-C target-cpu=native' || '' }}
        run: |
          mkdir -p fuzz/corpus
          cp -r fuzz/seeds/. fuzz/corpus
          cargo fuzz build
          status=0
          for target in $(cargo fuzz list); do
            case $target in
              *_operations | tracked) seconds=2400 ;;
              *_search) seconds=1800 ;;
              *) seconds=480 ;;
            esac
            if cargo fuzz run "$target" -- -max_total_time="$seconds" -max_len=1024 -timeout=60 -verbosity=0; then
              cargo fuzz cmin "$target"
            else
              status=1
            fi
          done
          exit "$status"
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with:
          path: fuzz/corpus
          key: ${{ steps.corpus.outputs.cache-primary-key }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: fuzz-${{ matrix.os }}-${{ matrix.cpu }}
          path: |
            fuzz/corpus
            fuzz/artifacts
