# Programs that need flags of their own, or that must fail.

add_executable(pool_misuse misuse.cpp)
target_link_libraries(pool_misuse PRIVATE spawnwell::pool)
add_executable(pool_misuse_unpoisoned misuse.cpp)
target_link_libraries(pool_misuse_unpoisoned PRIVATE spawnwell::pool)
target_compile_definitions(pool_misuse_unpoisoned PRIVATE SPAWNWELL_NO_POISON)

add_executable(own_assert own_assert.cpp)
target_link_libraries(own_assert PRIVATE spawnwell::pool)
add_test(NAME own_assert COMMAND own_assert)
set_tests_properties(own_assert PROPERTIES PASS_REGULAR_EXPRESSION "mine: only a record in use")

if(MSVC)
    return()
endif()

add_executable(pool_bare bare.cpp)
target_link_libraries(pool_bare PRIVATE spawnwell::pool)
target_compile_options(pool_bare PRIVATE -fno-exceptions -fno-rtti)
target_compile_definitions(pool_bare PRIVATE SPAWNWELL_DETAIL_LAST_GENERATION=10U)
add_test(NAME pool_without_exceptions_or_rtti COMMAND pool_bare)

function(add_refusal mistake message)
    add_test(NAME pool_refuses_${mistake} COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only
        -I${PROJECT_SOURCE_DIR}/src -DMISTAKE_${mistake} ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp)
    set_tests_properties(pool_refuses_${mistake} PROPERTIES PASS_REGULAR_EXPRESSION ${message})
endfunction()

add_refusal(UNLISTED "this type is not listed in the StaticPool")
add_refusal(TOO_LARGE "this type does not fit a slot of the StaticPool")
add_refusal(UNRELATED "it is not publicly derived from the base")
add_refusal(NOT_COPYABLE "pass a spawnwell::Factory in its place")
add_refusal(NOT_POOLABLE "needs T to derive from spawnwell::Poolable")
