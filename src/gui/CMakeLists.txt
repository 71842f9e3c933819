find_package(SFML 2.5 REQUIRED COMPONENTS graphics window system)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(spawnwell_gui STATIC ${sources})
target_link_libraries(spawnwell_gui PUBLIC spawnwell_tools PRIVATE sfml-graphics fmt::fmt)
