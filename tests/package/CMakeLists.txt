# A user's project, built against an installed Hangtime by install_and_use.cmake.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)
find_package(hangtime REQUIRED COMPONENTS io)
add_executable(game ../../demo/examples/first_jump.cpp)
target_link_libraries(game PRIVATE hangtime::core hangtime::io)
