#!/usr/bin/env bash
# Tries CMake's files and install-c.sh in the settings that users have. A crate of two functions
# stands in for rowbits, so this takes seconds. For Linux.
set -Eeuo pipefail
trap 'echo "failed at $0:$LINENO"' ERR

root=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export CARGO_TARGET_DIR=$scratch/target

mkdir -p crate/{.cargo,include,scripts,src}
cp -r "$root"/{CMakeLists.txt,cmake} crate
cp "$root/scripts/install-c.sh" crate/scripts
printf '%s\n' '[package]' 'name = "rowbits"' 'version = "0.2.3"' 'edition = "2024"' '[features]' 'capi = []' >crate/Cargo.toml
echo '#[unsafe(no_mangle)] extern "C" fn rowbits_called() -> i32 { 0 }
      #[unsafe(no_mangle)] extern "C" fn rowbits_unused() -> u32 { std::process::id() }' >crate/src/lib.rs
echo 'extern "C" int rowbits_called();' >crate/include/rowbits.h
(cd crate && cargo generate-lockfile -q --offline)

# Cargo is told in both ways to build for a machine that the C compiler does not build for.
printf '%s\n' '[build]' 'target = "wasm32-unknown-unknown"' >crate/.cargo/config.toml
export CARGO_BUILD_TARGET=wasm32-unknown-unknown

# Configures a project in the folder `user`, given its languages, its lines and CMake's options.
configure() {
    rm -rf user && mkdir user
    printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' "project(user $1)" "$2" >user/CMakeLists.txt
    printf '%s\n' '#include <rowbits.h>' 'int main() { return rowbits_called(); }' >user/main.cpp
    cmake -S user -B user/build -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DROWBITS_TARGET_DIR="$CARGO_TARGET_DIR" \
        --no-warn-unused-cli "${@:3}"
}
# Runs a command, which may fail, and requires some words in what it prints.
says() {
    local output
    output=$("${@:2}" 2>&1 | tr -s '\n ' ' ') || true
    [[ $output == *"$1"* ]] || { echo "expected '$1' in: $output" && false; }
}
has() { nm "$1" | grep -c " $2$" >/dev/null; }

crate/scripts/install-c.sh prefix 2>log || { cat log && false; }

# A program carries only what it calls, unless it exports its names to plug-ins.
for route in 'find_package(rowbits REQUIRED)' 'add_subdirectory(../crate rowbits)'; do
    configure CXX "$route
        add_executable(plain main.cpp)
        add_executable(exporting main.cpp)
        set_target_properties(exporting PROPERTIES ENABLE_EXPORTS ON)
        target_link_libraries(plain rowbits::rowbits)
        target_link_libraries(exporting rowbits::rowbits)" -DCMAKE_PREFIX_PATH="$scratch/prefix" >/dev/null
    cmake --build user/build >log 2>&1 || { cat log && false; }
    user/build/plain
    has user/build/exporting rowbits_unused
    if has user/build/plain rowbits_unused; then false; fi
done
read -ra flags <<<"$(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --static --cflags --libs rowbits)"
c++ -static user/main.cpp "${flags[@]}" -o static
if has static rowbits_unused; then false; fi

# What version 0.2.3 serves. Ranges need CMake 3.19.
configure NONE '
    function(expect wanted)
        foreach(request IN LISTS ARGN)
            separate_arguments(request)
            unset(rowbits_DIR CACHE)
            find_package(rowbits ${request} QUIET PATHS "${CMAKE_SOURCE_DIR}/../prefix" NO_DEFAULT_PATH)
            if(NOT rowbits_FOUND EQUAL wanted)
                message(SEND_ERROR "find_package(rowbits ${request}) gives ${rowbits_FOUND}")
            endif()
        endforeach()
    endfunction()
    expect(1 0.2 0.2.1 0.2.3 "0.2.3 EXACT" 0.1...0.3 0.2...<0.3 0.2...0.2.3 0.2.3...1)
    expect(0 0.1 0.2.4 0.3 1.2 "0.2.1 EXACT" 0.1...0.2 0.2...0.2.2 0.2...<0.2.3 0.2.4...0.3)
    set(CMAKE_SIZEOF_VOID_P 4)
    expect(0 0.2 0.1...0.3)' >/dev/null

# The target follows the compiler and its flags. Rust need not have that target: CMake names it before it tries it.
[[ $(uname -m) == x86_64 ]] || exit 0
add='add_subdirectory(../crate rowbits)'
says 'Rust target i686-unknown-linux-gnu' configure 'C CXX' "$add" -DCMAKE_CXX_FLAGS=-m32
says 'Rust target i686-unknown-linux-gnu' configure C "add_compile_options(-m32)
    $add"
says 'Rust target aarch64-unknown-linux-gnu' configure C "$add" -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc
says 'knows no Rust target' configure C "$add" -DCMAKE_C_FLAGS=-mx32
says 'pointers have 4 bytes' configure C "$add" -DCMAKE_C_FLAGS=-m32 -DROWBITS_RUST_TARGET=x86_64-unknown-linux-gnu
says 'does not build for' env CFLAGS=-m32 crate/scripts/install-c.sh refused
says 'does not build for' env CC=aarch64-linux-gnu-gcc crate/scripts/install-c.sh refused
[[ ! -e refused ]]

# A 32-bit library is sealed with the 64-bit tools.
mkdir i686 && cd i686
cc -m32 -c -xc - -o code.o <<<'int rand(void); int hidden(void) { return rand(); } int rowbits_called(void) { return hidden(); }'
ar rcs unsealed.a code.o
sh ../crate/cmake/seal.sh Linux unsealed.a sealed.a
has sealed.a 'T rowbits_called'
has sealed.a 't hidden'
