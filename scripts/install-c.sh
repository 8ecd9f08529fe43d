#!/usr/bin/env bash
# Builds the C libraries, and installs them under PREFIX with the header and a pkg-config file.
# For Linux and macOS. Usage: scripts/install-c.sh PREFIX
set -euo pipefail

mkdir -p "${1:?usage: scripts/install-c.sh PREFIX}"/{include,lib/pkgconfig}
prefix=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

# The interface only grows, so its number stays 0 whatever the crate's version.
if [[ $(uname) == Darwin ]]; then
    built=librowbits.dylib shared=librowbits.0.dylib
    name_it="-Wl,-install_name,@rpath/$shared"
else
    built=librowbits.so shared=librowbits.so.0
    name_it="-Wl,-soname,$shared"
fi

target=${CARGO_TARGET_DIR:-target}
log=$(mktemp)
trap 'rm -f "$log"' EXIT
cargo rustc --release --lib --features capi --crate-type staticlib,cdylib --color never \
    --target-dir "$target" -- -C "link-arg=$name_it" --print native-static-libs 2>&1 | tee "$log" >&2

install -m 644 include/rowbits.h "$prefix/include/"
install -m 644 "$target/release/librowbits.a" "$prefix/lib/"
install -m 755 "$target/release/$built" "$prefix/lib/$shared"
ln -sf "$shared" "$prefix/lib/$built"
cat >"$prefix/lib/pkgconfig/rowbits.pc" <<END
prefix=${prefix// /\\ }
includedir=\${prefix}/include
libdir=\${prefix}/lib

Name: rowbits
Description: SIMD board kernels for Go and Othello
Version: $(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)
Cflags: -I\${includedir}
Libs: -L\${libdir} -lrowbits
Libs.private: $(sed -n 's/^note: native-static-libs: //p' "$log" | tail -n 1)
END
