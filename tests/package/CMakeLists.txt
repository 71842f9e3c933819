# A game's project, which takes Spawnwell in the way that WAY names.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

if(WAY STREQUAL find_package)
    find_package(spawnwell REQUIRED)
elseif(WAY STREQUAL add_subdirectory)
    add_subdirectory(../.. spawnwell)
else()
    include(FetchContent)
    FetchContent_Declare(spawnwell GIT_REPOSITORY ${URL} GIT_TAG ${COMMIT})
    FetchContent_MakeAvailable(spawnwell)
endif()

add_executable(game ../../docs/examples/first_game.cpp)
target_link_libraries(game PRIVATE spawnwell::spawnwell)

add_executable(bullets ../../docs/examples/dense_pool.cpp)
target_link_libraries(bullets PRIVATE spawnwell::pool)
