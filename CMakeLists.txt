# Builds the C library with Cargo, as rowbits::rowbits. docs/c-install.md has the uses and options.
cmake_minimum_required(VERSION 3.18)
project(rowbits NONE)
# A project in C++ alone may have set up no C compiler, and the default one could be for another machine.
if(NOT CMAKE_C_COMPILER_LOADED AND NOT CMAKE_CXX_COMPILER_LOADED)
    enable_language(C)
endif()
include(cmake/rust.cmake)

find_program(ROWBITS_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(ROWBITS_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/target" CACHE PATH "Where Cargo builds rowbits")
set(ROWBITS_RUST_TARGET "" CACHE STRING "Cargo's --target, if it does not follow from the compiler")
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" top_level)
option(ROWBITS_INSTALL "Build the shared library too, and install rowbits" ${top_level})

# The target is always named, or CARGO_BUILD_TARGET and Cargo's configuration could choose another.
rowbits_rust_host(host)
rowbits_choose_target("${host}")
set(compiler "${CMAKE_${language}_COMPILER}")
set(built "${ROWBITS_TARGET_DIR}/${target}/release")

set(crate_types staticlib)
set(rustc_options "")
if(ROWBITS_INSTALL)
    set(crate_types staticlib,cdylib)
    # The name changes with each release that breaks the interface, so that an old program fails to load.
    if(APPLE)
        set(shared librowbits.0.2.dylib)
        set(rustc_options -C "link-arg=-Wl,-install_name,@rpath/${shared}")
    elseif(NOT WIN32)
        set(shared librowbits.so.0.2)
        set(rustc_options -C "link-arg=-Wl,-soname,${shared}")
    endif()
    # With the same options as scripts/install-c.sh, the two can share a build.
    list(APPEND rustc_options --print native-static-libs)
    if((CMAKE_CROSSCOMPILING OR NOT target STREQUAL host) AND NOT MSVC)
        list(APPEND rustc_options -C "linker=${compiler}")
        if(CMAKE_${language}_COMPILER_TARGET AND CMAKE_${language}_COMPILER_ID MATCHES "Clang")
            list(APPEND rustc_options -C "link-arg=--target=${CMAKE_${language}_COMPILER_TARGET}")
        endif()
        if(CMAKE_SYSROOT)
            list(APPEND rustc_options -C "link-arg=--sysroot=${CMAKE_SYSROOT}")
        endif()
    endif()
endif()

set(static "${CMAKE_STATIC_LIBRARY_PREFIX}rowbits${CMAKE_STATIC_LIBRARY_SUFFIX}")
# Cargo may bring back an older build with its old file time. The copy's time follows its contents.
set(unsealed "${CMAKE_CURRENT_BINARY_DIR}/unsealed-${static}")
add_custom_target(rowbits_unsealed
    COMMAND "${ROWBITS_CARGO}" rustc --release --locked --lib --features capi --crate-type ${crate_types}
        --target-dir "${ROWBITS_TARGET_DIR}" --target "${target}" -- ${rustc_options}
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${static}" "${unsealed}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${unsealed}"
    VERBATIM)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR CMAKE_SYSTEM_NAME STREQUAL "Darwin")
    # Cargo need not be on the path, and then neither is the rustc beside it.
    get_filename_component(cargo_folder "${ROWBITS_CARGO}" DIRECTORY)
    find_program(ROWBITS_RUSTC rustc HINTS "${cargo_folder}" NO_CMAKE_FIND_ROOT_PATH)
    mark_as_advanced(ROWBITS_RUSTC)
    set(seal env "AR=${CMAKE_AR}" "CC=${compiler}" "LD=${CMAKE_LINKER}" "READELF=${CMAKE_READELF}"
        "OBJCOPY=${CMAKE_OBJCOPY}" "RUSTC=${ROWBITS_RUSTC}"
        sh "${CMAKE_CURRENT_SOURCE_DIR}/cmake/seal.sh" "${CMAKE_SYSTEM_NAME}")
else()
    set(seal copy)
endif()
set(library "${CMAKE_CURRENT_BINARY_DIR}/${static}")
add_custom_command(OUTPUT "${library}"
    COMMAND "${CMAKE_COMMAND}" -E ${seal} "${unsealed}" "${library}"
    DEPENDS "${unsealed}" cmake/seal.sh
    VERBATIM)
add_custom_target(rowbits_cargo DEPENDS "${library}")
add_dependencies(rowbits_cargo rowbits_unsealed)

rowbits_system_libraries(system_libraries "${target}" ${pointer_size})
# `-framework NAME` is one item.
string(REGEX REPLACE " (-|[^ ]+\\.lib)" ";\\1" system_library_list "${system_libraries}")

# The sealed library is one object, so a program gets all of it unless the linker drops what is not called.
set(drop_unused "")
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(drop_unused -Wl,--gc-sections)
elseif(APPLE)
    set(drop_unused -Wl,-dead_strip)
endif()

add_library(rowbits::rowbits STATIC IMPORTED GLOBAL)
add_dependencies(rowbits::rowbits rowbits_cargo)
set_target_properties(rowbits::rowbits PROPERTIES
    IMPORTED_LOCATION "${library}"
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include"
    # With ENABLE_EXPORTS, a program's plug-ins may call what the program itself does not.
    INTERFACE_LINK_LIBRARIES "${system_library_list};$<$<NOT:$<BOOL:$<TARGET_PROPERTY:ENABLE_EXPORTS>>>:${drop_unused}>")

if(ROWBITS_INSTALL)
    include(cmake/install.cmake)
endif()
