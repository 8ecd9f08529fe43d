#!/usr/bin/env bash
# Builds the C libraries, and installs them under PREFIX with the headers, a pkg-config file and a
# CMake package. None of them names PREFIX, so it may hold any character and may move.
# `cmake --install` gives the same. For Linux and macOS. Usage: scripts/install-c.sh PREFIX
set -euo pipefail

prefix=${1:?usage: scripts/install-c.sh PREFIX}
[[ $prefix == /* ]] || prefix=$PWD/$prefix
CDPATH='' cd -- "$(dirname -- "$0")/.."

# This builds for the machine that it runs on, so it refuses a C compiler that was set up for another.
host=$(cargo -vV | sed -n 's/^host: //p')
# shellcheck disable=SC2086 # Both may hold several words.
macros=$(${CC:-cc} ${CFLAGS:-} -dM -E -xc /dev/null)
pointer_size=$(sed -n 's/^#define __SIZEOF_POINTER__ //p' <<<"$macros")
cpu=${host%%-*}
if [[ $(rustc --print cfg) != *"target_pointer_width=\"$((8 * pointer_size))\""* ||
    ($cpu =~ ^(x86_64|aarch64)$ && $macros != *"#define __${cpu}__ "*) ]]; then
    echo "'${CC:-cc}${CFLAGS:+ $CFLAGS}' does not build for $host. For another machine, use CMake: see docs/c-install.md." >&2
    exit 1
fi
mkdir -p "$prefix"/{include,lib/pkgconfig,lib/cmake/rowbits}

# The name changes with each release that breaks the interface, so that an old program fails to load.
if [[ $(uname) == Darwin ]]; then
    built=librowbits.dylib shared=librowbits.0.2.dylib drop_unused=-Wl,-dead_strip
    name_it="-Wl,-install_name,@rpath/$shared"
else
    built=librowbits.so shared=librowbits.so.0.2 drop_unused=-Wl,--gc-sections
    name_it="-Wl,-soname,$shared"
fi

target_dir=${CARGO_TARGET_DIR:-target}
log=$(mktemp)
trap 'rm -f "$log"' EXIT
# The target is named, or CARGO_BUILD_TARGET and Cargo's configuration could choose another.
cargo rustc --release --locked --lib --features capi --crate-type staticlib,cdylib --color never \
    --target-dir "$target_dir" --target "$host" -- -C "link-arg=$name_it" --print native-static-libs 2>&1 | tee "$log" >&2

install -m 644 include/* "$prefix/include/"
sh cmake/seal.sh "$(uname)" "$target_dir/$host/release/librowbits.a" "$prefix/lib/librowbits.a"
install -m 755 "$target_dir/$host/release/$built" "$prefix/lib/$shared"
ln -sf "$shared" "$prefix/lib/$built"

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)
# The C compiler chooses its own run-time library, and a static program cannot have gcc_s.
libraries=$(sed -n 's/-lgcc_s //; s/^note: native-static-libs: //p' "$log" | tail -n 1)
for file in pkgconfig/rowbits.pc cmake/rowbits/rowbits-config{,-version}.cmake; do
    sed -e "s|@version@|$version|; s|@static@|librowbits.a|; s|@pointer_size@|$pointer_size|" \
        -e "s|@system_libraries@|$libraries|; s|@system_library_list@|${libraries// -/;-}|" \
        -e "s|@drop_unused@|$drop_unused|" "cmake/${file##*/}.in" >"$prefix/lib/$file"
done
