#!/usr/bin/env bash
# Fails unless a release binary has vector instructions and no intrinsic left as a function, which
# is what a lost `#[inline(always)]` causes. Usage: scripts/check-inlining.sh BINARY
set -euo pipefail

code=$(objdump -d -C --no-show-raw-insn "$1")
[[ $(uname -m) == x86_64 ]] && registers='%ymm' || registers='\.2d'
vectors=$(grep -c "$registers" <<<"$code" || true)
intrinsics=$(grep -E '^[0-9a-f]+ <.*(core_arch|simd::avx2::(pin|swap_halves))' <<<"$code" | grep -v xgetbv || true)
echo "$(basename "$1"): $vectors vector instructions"
[[ -z $intrinsics ]] || { echo "intrinsics left as functions:" && echo "$intrinsics" && exit 1; }
[[ $vectors -gt 2000 ]]
