# It has only to compile.
add_library(after_windows_h OBJECT after_windows_h.cpp)
target_link_libraries(after_windows_h PRIVATE spawnwell)

# tests/web.sh runs it. Here it is for the checks that compile everything.
add_executable(golden EXCLUDE_FROM_ALL golden.cpp)
target_link_libraries(golden PRIVATE spawnwell_tools)
