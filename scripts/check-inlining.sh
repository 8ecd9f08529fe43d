#!/usr/bin/env bash
# Fails unless a release binary has each back end's vector instructions, and no intrinsic left as a
# function, which is what a lost `#[inline(always)]` causes. Usage: scripts/check-inlining.sh BINARY
set -euo pipefail

code=$(objdump -d -C --no-show-raw-insn "$1")
intrinsics=$(grep -E '^[0-9a-f]+ <.*(core_arch|simd::x86::\w+::(pin|swap_halves))' <<<"$code" | grep -v xgetbv || true)
[[ -z $intrinsics ]] || { echo "intrinsics left as functions:" && echo "$intrinsics" && exit 1; }
# Only `avx2` swaps halves with VPERM2I128 in its floods, and only `avx512` has VPTERNLOG.
[[ $(uname -m) == x86_64 ]] && least=(%ymm:2000 vperm2i128:100 vpternlog:200) || least=(.2d:2000)
for kind in "${least[@]}"; do
    found=$(grep -cF "${kind%:*}" <<<"$code" || true)
    echo "$(basename "$1"): $found instructions with ${kind%:*}"
    [[ $found -gt ${kind#*:} ]]
done
