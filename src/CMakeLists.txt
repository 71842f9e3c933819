include(cmake/json.cmake)

add_library(spawnwell_pool INTERFACE)
add_library(spawnwell::pool ALIAS spawnwell_pool)
set_target_properties(spawnwell_pool PROPERTIES EXPORT_NAME pool)
target_compile_features(spawnwell_pool INTERFACE cxx_std_20)
target_include_directories(spawnwell_pool INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS spawnwell/*.cpp)
file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS
    spawnwell/chapter/edit/*.cpp spawnwell/sim/*.cpp spawnwell/analysis/*.cpp)
list(REMOVE_ITEM library_sources ${tool_sources})
add_library(spawnwell STATIC ${library_sources})
add_library(spawnwell::spawnwell ALIAS spawnwell)
set_target_properties(spawnwell PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(spawnwell PUBLIC spawnwell_pool PRIVATE $<BUILD_INTERFACE:spawnwell_json>)
spawnwell_unite(spawnwell)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT SPAWNWELL_INSTALL)
    # A game that links only the pools does not build it.
    set_target_properties(spawnwell PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
spawnwell_link_json()

# What the program is made of, and a game has no need of. It is not installed.
add_library(spawnwell_tools STATIC EXCLUDE_FROM_ALL ${tool_sources})
target_link_libraries(spawnwell_tools PUBLIC spawnwell PRIVATE spawnwell_json)
spawnwell_unite(spawnwell_tools)
if(SPAWNWELL_TOOL OR PROJECT_IS_TOP_LEVEL)
    find_package(Threads REQUIRED)
    target_link_libraries(spawnwell_tools PUBLIC Threads::Threads)
endif()

if(NOT MSVC)
    target_compile_options(spawnwell PRIVATE -fno-semantic-interposition -fno-math-errno)
    target_compile_options(spawnwell_tools PRIVATE -fno-math-errno)
endif()

set(data_destination ${CMAKE_INSTALL_DATADIR}/spawnwell)

if(SPAWNWELL_C)
    add_subdirectory(capi)
endif()
if(SPAWNWELL_TOOL)
    add_subdirectory(cli)
    if(SPAWNWELL_GUI)
        add_subdirectory(gui)
    endif()
endif()

if(SPAWNWELL_INSTALL)
    include(CMakePackageConfigHelpers)
    set(package_destination ${CMAKE_INSTALL_LIBDIR}/cmake/spawnwell)
    write_basic_package_version_file(spawnwellConfigVersion.cmake COMPATIBILITY SameMajorVersion)
    install(TARGETS spawnwell spawnwell_pool EXPORT spawnwell)
    install(EXPORT spawnwell NAMESPACE spawnwell:: FILE spawnwellConfig.cmake DESTINATION ${package_destination})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/spawnwellConfigVersion.cmake DESTINATION ${package_destination})
    install(DIRECTORY spawnwell TYPE INCLUDE FILES_MATCHING PATTERN *.hpp
        PATTERN edit EXCLUDE PATTERN sim EXCLUDE PATTERN analysis EXCLUDE)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/data/ DESTINATION ${data_destination})
endif()
