# With rowbits installed or unpacked in PREFIX (docs/c-install.md):
#   cmake -S examples/c -B BUILD -DCMAKE_PREFIX_PATH=PREFIX && cmake --build BUILD
# Or, with nothing installed:
#   cmake -S examples/c -B BUILD -DROWBITS_SOURCE=CHECKOUT && cmake --build BUILD
cmake_minimum_required(VERSION 3.18)
project(rowbits_examples C CXX)

find_package(Threads REQUIRED)
if(ROWBITS_SOURCE)
    include(FetchContent)
    FetchContent_Declare(rowbits SOURCE_DIR "${ROWBITS_SOURCE}")
    FetchContent_MakeAvailable(rowbits)
else()
    find_package(rowbits 0.2 REQUIRED)
endif()

add_executable(first_steps first_steps.c)
target_link_libraries(first_steps rowbits::rowbits)

add_executable(search search.cpp)
target_compile_features(search PRIVATE cxx_std_17)
target_link_libraries(search rowbits::rowbits Threads::Threads)
