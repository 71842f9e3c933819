# A user's project, which CI builds against an installed Spawnwell.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

find_package(spawnwell REQUIRED)

add_executable(game ../../docs/examples/first_game.cpp)
target_link_libraries(game PRIVATE spawnwell::spawnwell)

add_executable(bullets ../../docs/examples/dense_pool.cpp)
target_link_libraries(bullets PRIVATE spawnwell::pool)
