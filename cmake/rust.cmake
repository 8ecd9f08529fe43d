# What CMake must know of Rust before it builds.

# Rust's name for the system that the C compiler builds for. Empty if that is this machine.
function(rowbits_rust_target result)
    if(MSVC)
        set(machine "${CMAKE_C_COMPILER_ARCHITECTURE_ID}-msvc")
    elseif(CMAKE_SYSTEM_NAME STREQUAL "Darwin" AND CMAKE_OSX_ARCHITECTURES)
        set(machine "${CMAKE_OSX_ARCHITECTURES}-apple-darwin")
    elseif(NOT CMAKE_CROSSCOMPILING)
        set(${result} "" PARENT_SCOPE)
        return()
    elseif(CMAKE_C_COMPILER_TARGET)
        set(machine "${CMAKE_C_COMPILER_TARGET}")
    else()
        execute_process(COMMAND "${CMAKE_C_COMPILER}" -dumpmachine
            OUTPUT_VARIABLE machine OUTPUT_STRIP_TRAILING_WHITESPACE)
    endif()

    string(TOLOWER "${machine}" name)
    string(REGEX REPLACE "^arm64-" "aarch64-" name "${name}")
    string(REGEX REPLACE "^x64-" "x86_64-" name "${name}")
    string(REGEX REPLACE "^x86-" "i686-" name "${name}")
    string(REGEX MATCH "^(x86_64|aarch64|i686)-" cpu "${name}")
    if(cpu AND name MATCHES "-linux(-gnu)?$")
        set(system unknown-linux-gnu)
    elseif(cpu AND name MATCHES "-linux-musl$")
        set(system unknown-linux-musl)
    elseif(cpu AND CMAKE_SYSTEM_NAME STREQUAL "Darwin")
        set(system apple-darwin)
    elseif(cpu AND MSVC)
        set(system pc-windows-msvc)
    elseif(cpu AND MINGW)
        set(system pc-windows-gnu)
    else()
        message(FATAL_ERROR "rowbits knows no Rust target for ${machine}. "
            "Set ROWBITS_RUST_TARGET to one of `rustc --print target-list`.")
    endif()
    set(${result} "${cpu}${system}" PARENT_SCOPE)
endfunction()

# The system libraries that rustc asks for, given Cargo's options. CMake needs them before the
# build, so this asks of an empty crate: rowbits needs none but the standard library's.
function(rowbits_system_libraries result)
    set(crate "${CMAKE_CURRENT_BINARY_DIR}/empty")
    file(WRITE "${crate}/Cargo.toml" "[package]\nname = 'empty'\nedition = '2024'\n[workspace]\n")
    file(WRITE "${crate}/src/lib.rs" "")
    execute_process(
        COMMAND "${ROWBITS_CARGO}" rustc --manifest-path "${crate}/Cargo.toml" --target-dir "${crate}/target"
            --crate-type staticlib --color never ${ARGN} -- --print native-static-libs
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        ERROR_VARIABLE log)
    file(REMOVE_RECURSE "${crate}")
    if(NOT log MATCHES "note: native-static-libs: ([^\r\n]*)")
        message(FATAL_ERROR "Cargo cannot build a static library:\n${log}")
    endif()
    # The C compiler chooses its own run-time library, and a static program cannot have gcc_s.
    string(REGEX REPLACE "-lgcc_s | /defaultlib:[^ ]*" "" libraries "${CMAKE_MATCH_1}")
    set(${result} "${libraries}" PARENT_SCOPE)
endfunction()
