cmake_minimum_required(VERSION 3.21)
project(hangtime VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Game feel for 2D platformers")

# As a sub-project only the core is built, and it needs no other package.
option(HANGTIME_CONFIG "Build hangtime::config (toml++)" ${PROJECT_IS_TOP_LEVEL})
option(HANGTIME_IO "Build hangtime::io (nlohmann-json, pugixml, zlib, zstd)" ${PROJECT_IS_TOP_LEVEL})
option(HANGTIME_BOX2D "Build hangtime::box2d (Box2D 2.4)" ${PROJECT_IS_TOP_LEVEL})
option(HANGTIME_SDL "Build hangtime::sdl (SDL2)" ${PROJECT_IS_TOP_LEVEL})
option(HANGTIME_IMGUI "Build hangtime::imgui (Dear ImGui)" ${PROJECT_IS_TOP_LEVEL})
option(HANGTIME_PROGRAMS "Build the tool, the demo and the examples" ${PROJECT_IS_TOP_LEVEL})
option(HANGTIME_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HANGTIME_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(GNUInstallDirs)
include(src/cmake/targets.cmake)

add_subdirectory(src)
if(HANGTIME_PROGRAMS)
    add_subdirectory(src/cli)
    add_subdirectory(demo)
endif()
if(HANGTIME_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
include(src/cmake/install.cmake)
