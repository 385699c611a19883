# A user's project, built against an installed Hangtime by install_and_use.cmake.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)
if(SOURCE)
    set(HANGTIME_TOOL ON)
    add_subdirectory(${SOURCE} hangtime)
else()
    find_package(hangtime REQUIRED COMPONENTS io tool)
endif()
add_executable(game ../../demo/examples/first_jump.cpp)
target_link_libraries(game PRIVATE hangtime::core hangtime::io)

# The wall is 3 tiles high.
enable_testing()
hangtime_add_level_tests(LEVELS open.txt wall.txt TUNING low.toml)
hangtime_add_level_tests(LEVELS wall.txt PREFIX high. LABELS lofty OPTIONS --set jump.height=4)
hangtime_add_level_tests(LEVELS ../cli/levels/cave.ldtk NAMES Cave OPTIONS --goal 0.5,1)
