#!/bin/sh
# Copies a Rust static library, leaving only its rowbits_ names global. Rust's has all of its
# standard library and part of libm, which would replace the program's own or clash with another's.
# For ELF and macOS. Usage: seal.sh SYSTEM FROM TO, where SYSTEM is what `uname` prints on the target.
# AR, CC, LD, OBJCOPY, READELF and RUSTC name other tools than the usual, as does LLVM_OBJCOPY on macOS.
set -eu

system=$1 from=$2 to=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
object=$work/rowbits.o

# A name can be local only to one object, so they are all linked into one.
if [ "$system" = Darwin ]; then
    # Rust's objects also hold their code as LLVM bitcode. Joined, that is megabytes which nm cannot read.
    # Apple has no objcopy, but Rust comes with LLVM's.
    objcopy=${LLVM_OBJCOPY:-$("${RUSTC:-rustc}" --print target-libdir)/../bin/rust-objcopy}
    if ! command -v "$objcopy" >/dev/null; then
        echo "seal.sh: there is no $objcopy. Set LLVM_OBJCOPY to the path of an llvm-objcopy." >&2
        exit 1
    fi
    # The tables that catch a panic call this function, and Apple's linker finds it only by a global name.
    # So it gets a name that no other library has, sealed or not.
    personality=_rowbits_personality_$(cksum <"$from" | cut -d' ' -f1)
    # rust-objcopy expects to be run by rustc, with Rust's own libraries on the search path.
    libraries=$("${RUSTC:-rustc}" --print sysroot)/lib
    DYLD_FALLBACK_LIBRARY_PATH=$libraries LD_LIBRARY_PATH=$libraries "$objcopy" \
        -R __LLVM,__bitcode -R __LLVM,__cmdline --redefine-sym "_rust_eh_personality=$personality" "$from" "$work/plain.a"
    # Take only the objects that our functions need. Some of the others lack the mark that lets a linker
    # split an object by function, and with one of them in it, -dead_strip could drop nothing from ours.
    # nm remarks on each object that has no names.
    nm -gU "$work/plain.a" >"$work/symbols" 2>"$work/remarks" || { cat "$work/remarks" >&2 && exit 1; }
    roots=$(awk '$3 ~ /^_rowbits_/ { print "-Wl,-u," $3 }' "$work/symbols")
    # The version is Rust's default. Left to itself, cc would ask for this machine's.
    # -S leaves out the debugger's notes, which would name files in $work.
    # shellcheck disable=SC2086 # Each root is an argument.
    "${CC:-cc}" -arch "$(lipo -archs "$from")" -mmacosx-version-min="${MACOSX_DEPLOYMENT_TARGET:-10.12}" \
        -r -nostdlib -Wl,-S -Wl,-exported_symbol,'_rowbits_*' $roots "$work/plain.a" -o "$object"
    ZERO_AR_DATE=1 "${AR:-ar}" rcs "$work/sealed.a" "$object"
else
    # Not nm, whose LLVM plug-in may crash on the bitcode in Rust's objects.
    "${READELF:-readelf}" -sW "$from" >"$work/symbols"
    awk '$5 == "GLOBAL" && $7 != "UND" && $8 ~ /^rowbits_/ { print "-u", $8 }' "$work/symbols" >"$work/options"
    # Only GNU ld may drop unused code. LLD would drop the tables that catch a panic too.
    case $("${LD:-ld}" --version) in "GNU ld "*) echo --gc-sections >>"$work/options" ;; esac
    # After -m32, the linker is still the 64-bit one, and must be told.
    if "${READELF:-readelf}" -h "$from" | grep -q 'Intel 80386'; then echo -m elf_i386 >>"$work/options"; fi
    "${LD:-ld}" -r "@$work/options" "$from" -o "$object"
    # ld keeps the imports of the code that it dropped, and makes the weak ones strong. Another Rust
    # library would then need functions that only the newest libc has.
    "${READELF:-readelf}" -sW "$object" | awk '$7 == "UND" && $8 { print $8 }' >"$work/imports"
    # Linkers keep one section group of each name, and ours could be lost to another Rust library's.
    # LLVM's own sections do not survive being joined.
    "${OBJCOPY:-objcopy}" --wildcard --keep-global-symbol='rowbits_*' --strip-unneeded-symbols="$work/imports" \
        -R .group -R .llvmbc -R .llvmcmd -R .llvm_addrsig "$object"
    "${AR:-ar}" rcsD "$work/sealed.a" "$object"
fi

install -m 644 "$work/sealed.a" "$to"
