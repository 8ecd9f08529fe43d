# For FetchContent or add_subdirectory: builds the static library with Cargo, as rowbits::rowbits.
cmake_minimum_required(VERSION 3.18)
project(rowbits C)

find_program(ROWBITS_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
find_package(Threads REQUIRED)
set(ROWBITS_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/target" CACHE PATH "Where Cargo builds rowbits")
set(library "${ROWBITS_TARGET_DIR}/release/${CMAKE_STATIC_LIBRARY_PREFIX}rowbits${CMAKE_STATIC_LIBRARY_SUFFIX}")

add_custom_target(rowbits_cargo
    COMMAND "${ROWBITS_CARGO}" rustc --release --lib --features capi --crate-type staticlib
        --target-dir "${ROWBITS_TARGET_DIR}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${library}"
    VERBATIM)

add_library(rowbits::rowbits STATIC IMPORTED GLOBAL)
add_dependencies(rowbits::rowbits rowbits_cargo)
set_target_properties(rowbits::rowbits PROPERTIES IMPORTED_LOCATION "${library}")
target_include_directories(rowbits::rowbits INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
target_link_libraries(rowbits::rowbits INTERFACE Threads::Threads ${CMAKE_DL_LIBS}
    "$<IF:$<BOOL:${WIN32}>,ntdll;userenv;ws2_32,m>")
