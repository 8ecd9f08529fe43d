#!/usr/bin/env bash
# Checks a sealed macOS library, and links first_steps and neighbours into FOLDER for the caller to run.
# Nothing here runs a macOS program, so Apple's tools built for Linux will do.
# Usage: check-macos.sh LIBRARY FOLDER [RUSTC_OPTION...]
set -euo pipefail
trap 'echo "failed at $0:$LINENO"' ERR

library=$1 out=$2
shift 2
root=$(dirname "$0")/../..
mkdir -p "$out"

# It defines the header's functions and no other name but the one that seal.sh explains, and has no bitcode.
nm -gU "$library" | awk 'NF == 3 && $3 !~ /^_rowbits_personality_/ { print $3 }' | sort >"$out/defined"
sed -nE '/^(static|#|\/|[[:space:]])/d; s/^[^(]*[ *](rowbits_[a-z0-9_]+)\(.*/_\1/p' "$root/include/rowbits.h" | sort |
    diff - "$out/defined"
otool -l "$library" | awk '/segname __LLVM/ { print; found = 1 } END { exit found }'

# Alone, it has no other Rust library to borrow a name from. -dead_strip drops what the program does not call.
cc -I"$root/include" "$root/examples/c/first_steps.c" "$library" -Wl,-dead_strip -o "$out/first_steps"
nm "$out/first_steps" >"$out/kept"
grep -q _rowbits_go_play "$out/kept"
awk '/_rowbits_othello_solve/ { print; found = 1 } END { exit found }' "$out/kept"

catches=(rustc --edition 2024 --crate-type staticlib "$@" "$root/.ci/linking/catches.rs")
NAME=neighbour_catches "${catches[@]}" -o "$out/neighbour.a"
NAME=rowbits_catches "${catches[@]}" -o "$out/unsealed.a"
sh "$root/cmake/seal.sh" Darwin "$out/unsealed.a" "$out/sealed.a"
cc -I"$root/include" "$root/.ci/linking/neighbours.c" "$library" "$out/sealed.a" "$out/neighbour.a" \
    -Wl,-dead_strip -o "$out/neighbours"
