# A folder that is named for a release is never edited, formatted or linted.
add_test(NAME Frozen.NoReleasedFileHasChanged COMMAND ${CMAKE_COMMAND}
    -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/1.0 -P ${CMAKE_CURRENT_SOURCE_DIR}/check_sums.cmake)
add_test(NAME Frozen.NoReplayOfTheReleaseHasChanged COMMAND ${CMAKE_COMMAND}
    -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/1.0-replays -P ${CMAKE_CURRENT_SOURCE_DIR}/check_sums.cmake)

add_executable(test_compat stored_files_test.cpp)
hangtime_compile_options(test_compat)
target_link_libraries(test_compat PRIVATE test_support hangtime::config hangtime::io hangtime::paper)
set_target_properties(test_compat PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
if(TARGET manual_reference AND UNIX)  # which holds the demo's settings
    target_sources(test_compat PRIVATE demo_files_test.cpp)
    target_link_libraries(test_compat PRIVATE manual_reference)
    target_compile_definitions(test_compat PRIVATE HANGTIME_DEMO="$<TARGET_FILE:hangtime-demo>")
    add_dependencies(test_compat hangtime-demo)
endif()
gtest_discover_tests(test_compat DISCOVERY_MODE PRE_TEST)

if(HANGTIME_PROGRAMS)
    set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/frozen)
    add_compile_options($<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    add_subdirectory(1.0/examples)
    hangtime_use_imgui_backend(frozen_tower)
endif()
