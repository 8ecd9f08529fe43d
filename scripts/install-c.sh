#!/usr/bin/env bash
# Builds the C libraries, and installs them under PREFIX with the header, a pkg-config file and a
# CMake package. None of them names PREFIX, so it may hold any character and may move.
# For Linux and macOS. Usage: scripts/install-c.sh PREFIX
set -euo pipefail

prefix=${1:?usage: scripts/install-c.sh PREFIX}
[[ $prefix == /* ]] || prefix=$PWD/$prefix
mkdir -p "$prefix"/{include,lib/pkgconfig,lib/cmake/rowbits}
CDPATH='' cd -- "$(dirname -- "$0")/.."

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

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)
system_libraries=$(sed -n 's/^note: native-static-libs: //p' "$log" | tail -n 1)
cat >"$prefix/lib/pkgconfig/rowbits.pc" <<END
prefix=\${pcfiledir}/../..
includedir=\${prefix}/include
libdir=\${prefix}/lib

Name: rowbits
Description: SIMD board kernels for Go and Othello
Version: $version
Cflags: -I\${includedir}
Libs: -L\${libdir} -lrowbits
Libs.private: $system_libraries
END

cat >"$prefix/lib/cmake/rowbits/rowbits-config.cmake" <<END
if(NOT TARGET rowbits::rowbits)
    get_filename_component(_rowbits_prefix "\${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
    add_library(rowbits::rowbits STATIC IMPORTED)
    set_target_properties(rowbits::rowbits PROPERTIES
        IMPORTED_LOCATION "\${_rowbits_prefix}/lib/librowbits.a"
        INTERFACE_INCLUDE_DIRECTORIES "\${_rowbits_prefix}/include"
        INTERFACE_LINK_LIBRARIES "${system_libraries// -/;-}")
    unset(_rowbits_prefix)
endif()
END

# Every release serves programs that were written for an earlier one.
cat >"$prefix/lib/cmake/rowbits/rowbits-config-version.cmake" <<END
set(PACKAGE_VERSION $version)
if(NOT PACKAGE_FIND_VERSION VERSION_GREATER PACKAGE_VERSION)
    set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_FIND_VERSION VERSION_EQUAL PACKAGE_VERSION)
    set(PACKAGE_VERSION_EXACT TRUE)
endif()
END
