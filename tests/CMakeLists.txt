find_package(Catch2 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

# The tests are many and short, so building them takes far longer than running them.
if(NOT MSVC)
    add_compile_options($<$<CONFIG:Release>:-O1>)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC spawnwell Catch2::Catch2 nlohmann_json::nlohmann_json rapidcheck)
target_compile_definitions(test_support PUBLIC
    SPAWNWELL_ROOT="${PROJECT_SOURCE_DIR}" SPAWNWELL_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

function(add_folder_test folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE test_support)
    add_test(NAME ${folder} COMMAND ${ARGN} $<TARGET_FILE:test_${folder}>)
    set_tests_properties(${folder} PROPERTIES TIMEOUT 600)
endfunction()

foreach(folder pool chapter spawn sim)
    add_folder_test(${folder})
endforeach()
if(SPAWNWELL_TOOL AND UNIX)
    add_folder_test(cli)
endif()
if(SPAWNWELL_TOOL AND SPAWNWELL_GUI AND LINUX)
    find_program(XVFB_RUN xvfb-run REQUIRED)
    add_folder_test(gui ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1600x1000x24 -noreset")
endif()

add_subdirectory(pool/standalone)

# Each program of the manual must compile, and print what its last comment says.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.cpp)
foreach(source ${examples})
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE spawnwell)
endforeach()
