# After `scripts/install-c.sh PREFIX`:
#   cmake -S examples/c -B BUILD -DCMAKE_PREFIX_PATH=PREFIX && cmake --build BUILD
cmake_minimum_required(VERSION 3.18)
project(rowbits_examples C CXX)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(rowbits REQUIRED IMPORTED_TARGET rowbits)

add_executable(first_steps first_steps.c)
target_link_libraries(first_steps PkgConfig::rowbits)

add_executable(search search.cpp)
target_compile_features(search PRIVATE cxx_std_17)
target_link_libraries(search PkgConfig::rowbits Threads::Threads)
