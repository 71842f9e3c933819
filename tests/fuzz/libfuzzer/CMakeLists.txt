# tests/fuzz/run.sh builds these with Clang.
foreach(target reader edits snapshots imports)
    add_executable(fuzz_${target} EXCLUDE_FROM_ALL main.cpp ../${target}.cpp)
    target_include_directories(fuzz_${target} PRIVATE ../..)
    target_compile_definitions(fuzz_${target} PRIVATE SPAWNWELL_TARGET=fuzz_${target} SPAWNWELL_ROOT="${PROJECT_SOURCE_DIR}")
    target_link_libraries(fuzz_${target} PRIVATE spawnwell_tools)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
endforeach()
