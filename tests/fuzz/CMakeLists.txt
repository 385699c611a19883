add_library(fuzz_targets STATIC targets.cpp)
hangtime_compile_options(fuzz_targets)
target_link_libraries(fuzz_targets PUBLIC hangtime::io hangtime::config hangtime::paper hangtime::net)
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(HANGTIME_FUZZ)
    add_executable(hangtime-fuzz main.cpp)
    hangtime_compile_options(hangtime-fuzz)
    target_link_libraries(hangtime-fuzz PRIVATE fuzz_targets)
    target_link_options(hangtime-fuzz PRIVATE -fsanitize=fuzzer)
endif()

# An ordinary build runs each target on its seeds, so that neither goes stale.
if(TARGET test_io)
    target_sources(test_io PRIVATE seeds_test.cpp)
    target_link_libraries(test_io PRIVATE fuzz_targets)
endif()
