cmake_minimum_required(VERSION 3.22)
project(spawnwell VERSION 0.1.0 DESCRIPTION "A wave spawner with per-chapter object pools" LANGUAGES CXX)

include(GNUInstallDirs)

option(SPAWNWELL_TOOL "Build the spawnwell program" ${PROJECT_IS_TOP_LEVEL})
option(SPAWNWELL_GUI "Build the demo, which needs SFML" ${PROJECT_IS_TOP_LEVEL})
option(SPAWNWELL_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(SPAWNWELL_BENCH "Build the benchmarks" OFF)
option(SPAWNWELL_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_TESTING "Build the tests" ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

# These reach only this project's own targets.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
if(MSVC)
    add_compile_options(/W4 /utf-8 /fp:precise $<$<BOOL:${SPAWNWELL_WERROR}>:/WX>)
else()
    # A fused multiply-add rounds differently, and every processor must give the same run.
    add_compile_options(-Wall -Wextra -Wconversion -Wshadow -ffp-contract=off $<$<BOOL:${SPAWNWELL_WERROR}>:-Werror>)
endif()

add_subdirectory(src)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SPAWNWELL_BENCH)
    add_subdirectory(tests/bench)
endif()
