# Spawnwell for another compiler or processor. Its dependencies are used as headers alone, which suit any of them.
cmake_minimum_required(VERSION 3.22)
project(platforms LANGUAGES CXX)

# Only these folders: a cross compiler must not see the rest of the host's headers.
set(borrowed ${CMAKE_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(folder nlohmann CLI fmt)
    file(CREATE_LINK /usr/include/${folder} ${borrowed}/${folder} SYMBOLIC)
endforeach()
foreach(package nlohmann_json CLI11 fmt)
    add_library(${package}::${package} INTERFACE IMPORTED)
    target_include_directories(${package}::${package} INTERFACE ${borrowed})
    file(WRITE ${borrowed}/${package}Config.cmake "")
    file(WRITE ${borrowed}/${package}ConfigVersion.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
    set(${package}_DIR ${borrowed})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

add_subdirectory(../.. spawnwell)

add_executable(hashes hashes.cpp)
target_link_libraries(hashes PRIVATE spawnwell_tools)
