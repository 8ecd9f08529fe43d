#!/bin/sh
# Copies a Rust static library, leaving only its rowbits_ names global. Rust's has all of its
# standard library and part of libm, which would replace the program's own or clash with another's.
# For ELF and macOS. Usage: seal.sh SYSTEM FROM TO, where SYSTEM is what `uname` prints on the target.
# AR, CC, LD, OBJCOPY and READELF name other tools than the usual.
set -eu

system=$1 from=$2 to=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
object=$work/rowbits.o

# A name can be local only to one object, so they are all linked into one.
if [ "$system" = Darwin ]; then
    # The version is Rust's default. Left to itself, cc would ask for this machine's.
    "${CC:-cc}" -arch "$(lipo -archs "$from")" -mmacosx-version-min="${MACOSX_DEPLOYMENT_TARGET:-10.12}" \
        -r -nostdlib -Wl,-exported_symbol,'_rowbits_*' -Wl,-all_load "$from" -o "$object"
    ZERO_AR_DATE=1 "${AR:-ar}" rcs "$work/sealed.a" "$object"
else
    # Not nm, whose LLVM plug-in may crash on the bitcode in Rust's objects.
    "${READELF:-readelf}" -sW "$from" >"$work/symbols"
    awk '$5 == "GLOBAL" && $7 != "UND" && $8 ~ /^rowbits_/ { print "-u", $8 }' "$work/symbols" >"$work/options"
    # Only GNU ld may drop unused code. LLD would drop the tables that catch a panic too.
    case $("${LD:-ld}" --version) in "GNU ld "*) echo --gc-sections >>"$work/options" ;; esac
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
