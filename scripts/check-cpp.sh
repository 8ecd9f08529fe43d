#!/usr/bin/env bash
# Tests include/rowbits.hpp with one compiler, with exceptions and without, and compares its code with that of C calls.
# Usage: scripts/check-cpp.sh COMPILER STATIC_LIBRARY
set -euo pipefail

sanitized=(-g "-fsanitize=address,undefined" -fno-sanitize-recover=all "$(realpath "$2")" -lpthread -ldl -lm)
compile=("$1" -std=c++17 -Iinclude -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# One function of cost.o, without padding.
code() {
    objdump -dr --no-show-raw-insn --section=".text.$1" "$scratch/cost.o" |
        grep -E '^\s+[0-9a-f]+:' | grep -vE 'nop|xchg +%ax,%ax'
}
instructions() { code "$1" | grep -vc 'R_[A-Z]'; }
# What a copy or a clearing of a set or a position would be made of.
wide_moves() { code "$1" | grep -cE '\srep |%[xyz]mm|\sq[0-9]+,' || true; }
# Those that only a failure reaches are left out, because compilers repeat and move them as they like.
calls() {
    code "$1" | grep -oP 'R_\w+_(PLT32|CALL26|JUMP26)\s+\K\w+' | grep -vE '6detail4fail|terminate' | paste -sd' '
}

# Some systems, such as Ubuntu, turn on guards whose length follows a function's stack and not its work.
unguarded=(-fno-stack-protector -fno-stack-clash-protection -U_FORTIFY_SOURCE)

for mode in -fexceptions -fno-exceptions; do
    for test in go othello networks; do
        "${compile[@]}" $mode "tests/c/$test.cpp" "${sanitized[@]}" -o "$scratch/test"
        "$scratch/test"
    done
    "${compile[@]}" $mode -c tests/c/modes.cpp -o "$scratch/modes$mode.o"

    "${compile[@]}" $mode -O2 "${unguarded[@]}" -ffunction-sections -c tests/c/cost.cpp -o "$scratch/cost.o"
    loops=$(nm "$scratch/cost.o" | grep -oP ' T cpp_\K\w+$')
    for loop in $loops; do
        c=$(instructions "c_$loop") cpp=$(instructions "cpp_$loop")
        echo "$1 $mode, $loop: $c instructions in C, $cpp in C++"
        [[ $(calls "c_$loop") == *rowbits_* ]]
        diff <(calls "c_$loop") <(calls "cpp_$loop")
        (($(wide_moves "cpp_$loop") <= $(wide_moves "c_$loop") && cpp <= c + 5))
    done
done

"${compile[@]}" "$scratch"/modes-*.o "${sanitized[@]}" -o "$scratch/modes"
"$scratch/modes"

# Without exceptions, an ignored status is a warning, and a status cannot be taken for a number's own truth.
for mistake in 'board.play(0);:nodiscard' 'if (board.is_over()) return;:for the status'; do
    { "${compile[@]}" -fno-exceptions -fsyntax-only -xc++ - 2>&1 || true; } <<<"#include <rowbits.hpp>
        void f(rowbits::othello::Board board) { ${mistake%:*} }" | grep -c "${mistake#*:}" >/dev/null
done
