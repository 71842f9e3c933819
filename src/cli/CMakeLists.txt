find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(spawnwell_cli ${sources})
set_target_properties(spawnwell_cli PROPERTIES OUTPUT_NAME spawnwell)
target_link_libraries(spawnwell_cli PRIVATE spawnwell_tools CLI11::CLI11)
spawnwell_unite(spawnwell_cli)
# <windows.h> would spill its macros into the other files of a unit.
set_source_files_properties(platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MINGW)
    target_link_options(spawnwell_cli PRIVATE -municode)
endif()

file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/spawnwell)
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS SPAWNWELL_VERSION="${PROJECT_VERSION}")
set_property(SOURCE built_in.cpp PROPERTY COMPILE_DEFINITIONS
    SPAWNWELL_DATA_FROM_BIN="${data_from_bin}"
    SPAWNWELL_INSTALLED_DATA="${CMAKE_INSTALL_FULL_DATADIR}/spawnwell"
    SPAWNWELL_SOURCE_DATA="${PROJECT_SOURCE_DIR}/data")

if(SPAWNWELL_GUI)
    target_link_libraries(spawnwell_cli PRIVATE spawnwell_gui)
    set_property(SOURCE demo.cpp edit.cpp PROPERTY COMPILE_DEFINITIONS SPAWNWELL_HAS_GUI)
endif()
if(SPAWNWELL_INSTALL)
    install(TARGETS spawnwell_cli)
endif()
