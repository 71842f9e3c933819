# A game's project, which takes Spawnwell in the way that WAY names. JSON says what the game does about nlohmann-json.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)
include(FetchContent)

function(define_json)
    add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
    target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${JSON_COPY}/include)
endfunction()

if(JSON STREQUAL defines_before)
    define_json()
elseif(JSON STREQUAL declares)
    FetchContent_Declare(nlohmann_json SOURCE_DIR ${JSON_COPY})
endif()

if(WAY STREQUAL find_package)
    find_package(spawnwell ${VERSION} REQUIRED)
elseif(WAY STREQUAL add_subdirectory)
    add_subdirectory(../.. spawnwell)
else()
    FetchContent_Declare(spawnwell GIT_REPOSITORY ${URL} GIT_TAG ${COMMIT})
    FetchContent_MakeAvailable(spawnwell)
endif()

if(JSON STREQUAL defines_after)
    define_json()
endif()

if(NOT JSON STREQUAL wants_only_pools)
    add_executable(game ../../docs/examples/first_game.cpp)
    target_link_libraries(game PRIVATE spawnwell::spawnwell)
endif()

add_executable(bullets ../../docs/examples/dense_pool.cpp)
target_link_libraries(bullets PRIVATE spawnwell::pool)
