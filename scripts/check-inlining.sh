#!/usr/bin/env bash
# Fails unless a release binary has each back end's vector instructions, and no intrinsic left as a
# function, which is what a lost `#[inline(always)]` causes. Usage: scripts/check-inlining.sh BINARY
set -euo pipefail

code=$(objdump -d -C --no-show-raw-insn "$1")
intrinsics=$(grep -E '^[0-9a-f]+ <.*(core_arch|simd::x86::\w+::(pin|swap_halves))' <<<"$code" | grep -v xgetbv || true)
[[ -z $intrinsics ]] || { echo "intrinsics left as functions:" && echo "$intrinsics" && exit 1; }
[[ $(uname -m) == x86_64 ]] && kinds=(%ymm %zmm) || kinds=(.2d)
for registers in "${kinds[@]}"; do
    vectors=$(grep -cF "$registers" <<<"$code" || true)
    echo "$(basename "$1"): $vectors instructions on $registers"
    [[ $vectors -gt 2000 ]]
done
