if(box2d_VERSION VERSION_GREATER_EQUAL 3)
    message(STATUS "Hangtime: the benchmarks are off. They need Box2D 2.4, not ${box2d_VERSION}.")
    return()
endif()

find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hangtime-bench ${sources})
hangtime_compile_options(hangtime-bench)
target_include_directories(hangtime-bench PRIVATE ..)
target_link_libraries(hangtime-bench PRIVATE hangtime::box2d hangtime::io hangtime::paper benchmark::benchmark)
target_compile_definitions(hangtime-bench PRIVATE HANGTIME_ARENA="${CMAKE_CURRENT_SOURCE_DIR}/arena.txt")
if(TARGET hangtime-demo AND UNIX)
    set_source_files_properties(demo_memory.cpp PROPERTIES
        COMPILE_DEFINITIONS HANGTIME_DEMO="$<TARGET_FILE:hangtime-demo>")
    add_dependencies(hangtime-bench hangtime-demo)
endif()
if(TARGET demo_sim)
    target_link_libraries(hangtime-bench PRIVATE demo_sim)
    target_compile_definitions(hangtime-bench PRIVATE HANGTIME_ASSETS="${PROJECT_SOURCE_DIR}/assets")
endif()

find_package(glm QUIET)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb QUIET IMPORTED_TARGET stb)
find_library(HANGTIME_LIBNOISE noise)
find_path(HANGTIME_TWEENY tweeny/tweeny.h)
if(glm_FOUND AND stb_FOUND AND HANGTIME_LIBNOISE AND HANGTIME_TWEENY)
    target_sources(hangtime-bench PRIVATE peers/noise.cpp peers/tweens.cpp)
    target_include_directories(hangtime-bench SYSTEM PRIVATE ${HANGTIME_TWEENY})
    target_link_libraries(hangtime-bench PRIVATE glm::glm PkgConfig::stb ${HANGTIME_LIBNOISE})
else()
    message(STATUS "The tween and noise benchmarks need glm, stb, libnoise and Tweeny, and are left out")
endif()

# It fails if a rig does not do the work. No time is checked.
add_test(NAME Bench.EveryRigDoesTheWork
    COMMAND hangtime-bench --benchmark_min_time=0 "--benchmark_filter=-/1000$|/4096$|^progress/.*/270?$|^demo_memory")
