# Lends the host's libraries, as headers alone, to a build with another compiler or for another processor.
# Only their folders are lent: a cross compiler must not see the rest of the host's headers.
set(borrowed ${CMAKE_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(folder nlohmann CLI fmt catch2)
    file(CREATE_LINK /usr/include/${folder} ${borrowed}/${folder} SYMBOLIC)
endforeach()
foreach(package nlohmann_json CLI11 fmt Catch2)
    add_library(${package}::${package} INTERFACE IMPORTED)
    target_include_directories(${package}::${package} INTERFACE ${borrowed})
    file(WRITE ${borrowed}/${package}Config.cmake "")
    set(${package}_DIR ${borrowed})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

# It is no header alone.
set(CMAKE_DISABLE_FIND_PACKAGE_rapidcheck ON)
