enable_language(C)

add_executable(test_c c_test.c)
# Linked with the C++ flags, so that it gets a sanitizer's runtime if the library has one.
set_target_properties(test_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
target_compile_options(test_c PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-pedantic>)
target_link_libraries(test_c PRIVATE spawnwell::c)
add_test(NAME c COMMAND test_c)

# Mono cannot load a library that needs a sanitizer's runtime.
find_program(MCS mcs)
if(NOT MCS)
    leave_out("the C# test" "Mono's compiler mcs was not found")
elseif(CMAKE_CXX_FLAGS MATCHES sanitize OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    leave_out("the C# test" "it needs a plain build for Linux")
else()
    set(program ${CMAKE_CURRENT_BINARY_DIR}/BindingTest.exe)
    set(sources ${CMAKE_CURRENT_SOURCE_DIR}/BindingTest.cs ${PROJECT_SOURCE_DIR}/src/capi/Spawnwell.cs)
    add_custom_command(OUTPUT ${program} COMMAND ${MCS} -warnaserror -out:${program} ${sources} DEPENDS ${sources})
    add_custom_target(test_csharp ALL DEPENDS ${program})
    add_test(NAME csharp COMMAND mono ${program} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(csharp PROPERTIES TIMEOUT 60 ENVIRONMENT LD_LIBRARY_PATH=$<TARGET_FILE_DIR:spawnwell_c>)
endif()
