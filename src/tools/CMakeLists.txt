# What the program is made of, and a game has no need of. It is not installed.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(spawnwell_tools STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(spawnwell_tools PUBLIC spawnwell fmt::fmt Threads::Threads PRIVATE spawnwell_json)
spawnwell_link_exchange(spawnwell_tools)
spawnwell_unite(spawnwell_tools)
# <windows.h> would spill its macros into the other files of a unit.
set_source_files_properties(exchange/encoding.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
    target_compile_options(spawnwell_tools PRIVATE -fno-math-errno)
endif()
