# It has only to compile.
add_library(after_windows_h OBJECT after_windows_h.cpp)
target_link_libraries(after_windows_h PRIVATE spawnwell)
