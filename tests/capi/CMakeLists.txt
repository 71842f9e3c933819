enable_language(C)

function(add_c_test name source library)
    add_executable(test_${name} ${source})
    # Linked as C++, which the static library needs, and which brings a sanitizer's runtime if the library has one.
    set_target_properties(test_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
    target_compile_options(test_${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-pedantic>)
    target_link_libraries(test_${name} PRIVATE ${library})
    add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

add_c_test(c c_test.c spawnwell::c)
add_c_test(c_static c_test.c spawnwell::c_static)
add_c_test(c_golden golden_test.c spawnwell::c)
