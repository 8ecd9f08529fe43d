# What CMake must know of Rust before it builds.

# Rust's name for this machine.
function(rowbits_rust_host result)
    execute_process(COMMAND "${ROWBITS_CARGO}" -vV WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(NOT log MATCHES "host: ([^\r\n]+)")
        message(FATAL_ERROR "rowbits cannot run ${ROWBITS_CARGO}:\n${log}")
    endif()
    set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# Asks the compiler of `language`, C or CXX, what it builds for. Sets `cpu`, `system` and `pointer_size`
# to the words of probe.c. The compiler's name would not tell, since a flag such as -m32 changes them.
function(rowbits_probe language)
    string(TOLOWER "probe.${language}" name)
    configure_file(cmake/probe.c "${name}" COPYONLY)
    # try_compile takes CMAKE_C_FLAGS and the toolchain by itself, but not what add_compile_options gave.
    get_directory_property(options COMPILE_OPTIONS)
    list(FILTER options INCLUDE REGEX "^(-m(32|64|x32)|--target=.*)$")
    try_compile(rowbits_probe_compiled "${CMAKE_CURRENT_BINARY_DIR}/probe" "${CMAKE_CURRENT_BINARY_DIR}/${name}"
        COMPILE_DEFINITIONS ${options} OUTPUT_VARIABLE log)
    if(NOT log MATCHES "rowbits_is_([a-z0-9_]+)_on_([a-z]+)_with_([0-9]+)")
        message(FATAL_ERROR "rowbits cannot tell what ${CMAKE_${language}_COMPILER} builds for:\n${log}")
    endif()
    set(cpu "${CMAKE_MATCH_1}" PARENT_SCOPE)
    set(system "${CMAKE_MATCH_2}" PARENT_SCOPE)
    set(pointer_size "${CMAKE_MATCH_3}" PARENT_SCOPE)
endfunction()

# Rust's name for what rowbits_probe found, or nothing if that has no name here.
function(rowbits_rust_name result host cpu system)
    set(name_of_gnu unknown-linux-gnu)
    set(name_of_musl unknown-linux-musl)
    set(name_of_darwin apple-darwin)
    set(name_of_msvc pc-windows-msvc)
    set(name_of_mingw pc-windows-gnu)

    string(REGEX REPLACE "^i.86-" "i686-" host_cpu "${host}")
    string(REGEX MATCH "^(x86_64|aarch64|i686)-" host_cpu "${host_cpu}")
    set(name "")
    if(cpu STREQUAL "other" OR system STREQUAL "other")
        # Such as RISC-V or FreeBSD, which is fine if Rust runs there too.
        if(NOT CMAKE_CROSSCOMPILING AND (host_cpu STREQUAL "${cpu}-" OR (cpu STREQUAL "other" AND NOT host_cpu)))
            set(name "${host}")
        endif()
    else()
        set(name "${cpu}-${name_of_${system}}")
        # A distribution's Rust may have its own word for `unknown`, as in x86_64-alpine-linux-musl.
        string(REGEX MATCH "-.*" ending "${name_of_${system}}")
        if(host_cpu STREQUAL "${cpu}-" AND host MATCHES "${ending}")
            set(name "${host}")
        endif()
    endif()
    set(${result} "${name}" PARENT_SCOPE)
endfunction()

# Sets `target` to Cargo's --target, `language` to C or CXX, and `pointer_size` to that of the language's compiler.
function(rowbits_choose_target host)
    list(LENGTH CMAKE_OSX_ARCHITECTURES cpus)
    if(APPLE AND cpus GREATER 1 AND NOT ROWBITS_RUST_TARGET)
        message(FATAL_ERROR "rowbits builds for one CPU at a time. "
            "Build it for each of CMAKE_OSX_ARCHITECTURES, and join the libraries with lipo.")
    endif()
    # A project often enables both languages and sets up only the one that it uses.
    # So a compiler that builds for another machine wins over one that builds for this machine.
    foreach(candidate IN ITEMS C CXX)
        if(CMAKE_${candidate}_COMPILER_LOADED)
            set(language ${candidate})
            rowbits_probe(${language})
            rowbits_rust_name(target "${host}" ${cpu} ${system})
            if(NOT target STREQUAL host)
                break()
            endif()
        endif()
    endforeach()
    if(ROWBITS_RUST_TARGET)
        set(target "${ROWBITS_RUST_TARGET}")
    elseif(NOT target)
        message(FATAL_ERROR "rowbits knows no Rust target for what ${CMAKE_${language}_COMPILER} builds. "
            "Set ROWBITS_RUST_TARGET to one of `rustc --print target-list`.")
    endif()
    message(STATUS "rowbits: Rust target ${target}")
    set(target "${target}" PARENT_SCOPE)
    set(language ${language} PARENT_SCOPE)
    set(pointer_size ${pointer_size} PARENT_SCOPE)
endfunction()

# The system libraries that rustc asks for. CMake needs them before the build, so this asks of an empty
# crate: rowbits needs none but the standard library's. It also finds a missing or wrong target early.
function(rowbits_system_libraries result target pointer_size)
    set(crate "${CMAKE_CURRENT_BINARY_DIR}/empty")
    file(WRITE "${crate}/Cargo.toml" "[package]\nname = 'empty'\nedition = '2024'\n[workspace]\n")
    file(WRITE "${crate}/src/lib.rs" "const _: () = assert!(size_of::<usize>() == ${pointer_size}, \"pointers differ\");\n")
    execute_process(
        COMMAND "${ROWBITS_CARGO}" rustc --manifest-path "${crate}/Cargo.toml" --target-dir "${crate}/target"
            --crate-type staticlib --color never --target "${target}" -- --print native-static-libs
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        ERROR_VARIABLE log)
    file(REMOVE_RECURSE "${crate}")
    if(log MATCHES "panicked[^\n]*pointers differ")
        message(FATAL_ERROR "The compiler's pointers have ${pointer_size} bytes, and those of ${target} do not. "
            "Set ROWBITS_RUST_TARGET to the target that the compiler builds for.")
    elseif(NOT log MATCHES "note: native-static-libs: ([^\r\n]*)")
        message(FATAL_ERROR "Cargo cannot build a static library for ${target}:\n${log}")
    endif()
    # The C compiler chooses its own run-time library, and a static program cannot have gcc_s.
    string(REGEX REPLACE "-lgcc_s | /defaultlib:[^ ]*" "" libraries "${CMAKE_MATCH_1}")
    set(${result} "${libraries}" PARENT_SCOPE)
endfunction()
