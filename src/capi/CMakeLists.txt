file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(spawnwell_c_objects OBJECT ${sources})
set_target_properties(spawnwell_c_objects PROPERTIES CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(spawnwell_c_objects PRIVATE spawnwell_c_EXPORTS SPAWNWELL_VERSION="${PROJECT_VERSION}")
target_link_libraries(spawnwell_c_objects PRIVATE spawnwell)
spawnwell_unite(spawnwell_c_objects)

function(spawnwell_add_c_library name kind)
    add_library(spawnwell_${name} ${kind} $<TARGET_OBJECTS:spawnwell_c_objects> ${ARGN})
    add_library(spawnwell::${name} ALIAS spawnwell_${name})
    set_target_properties(spawnwell_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(spawnwell_${name} INTERFACE
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(SPAWNWELL_INSTALL)
        install(TARGETS spawnwell_${name} EXPORT spawnwell)
    endif()
endfunction()

# One archive with all of the library in it, as an engine's plug-in must be.
spawnwell_add_c_library(c_static STATIC $<TARGET_OBJECTS:spawnwell>)
add_dependencies(spawnwell_c_static spawnwell)

if(NOT EMSCRIPTEN)
    spawnwell_add_c_library(c SHARED)
    set_target_properties(spawnwell_c PROPERTIES SOVERSION 1)
    target_link_libraries(spawnwell_c PRIVATE spawnwell)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(spawnwell_c PRIVATE LINKER:--exclude-libs,ALL)
elseif(MINGW)
    # Windows has none of MinGW's own DLLs. C# and MSVC's programs look for the name with no "lib".
    target_link_options(spawnwell_c PRIVATE -static)
    set_target_properties(spawnwell_c PROPERTIES PREFIX "")
endif()

# The C# binding as one file, for a project that is not Unity's.
file(GLOB binding_sources CONFIGURE_DEPENDS ../unity/Runtime/Core/*.cs)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${binding_sources})
set(binding "// The C# binding over the spawnwell_c library. Add this file to a project; spawnwell.h describes each call.\n")
foreach(source ${binding_sources})
    file(READ ${source} part)
    string(APPEND binding "\n${part}")
endforeach()
file(CONFIGURE OUTPUT Spawnwell.cs CONTENT "@binding@" @ONLY)

if(SPAWNWELL_INSTALL)
    install(FILES spawnwell.h TYPE INCLUDE)
    # Its paths are relative to its own place, so that an installation can be moved.
    file(RELATIVE_PATH include_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(spawnwell.pc.in spawnwell.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/spawnwell.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/Spawnwell.cs DESTINATION ${data_destination})
endif()
