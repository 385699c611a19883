# A folder that is named for a release is never edited, formatted or linted.
add_test(NAME Frozen.NoReleasedFileHasChanged COMMAND ${CMAKE_COMMAND}
    -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/1.0 -P ${CMAKE_CURRENT_SOURCE_DIR}/check_sums.cmake)
add_test(NAME Frozen.NoReplayOfTheReleaseHasChanged COMMAND ${CMAKE_COMMAND}
    -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/1.0-replays -P ${CMAKE_CURRENT_SOURCE_DIR}/check_sums.cmake)
add_test(NAME Frozen.1.1.NoReleasedFileHasChanged COMMAND ${CMAKE_COMMAND}
    -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/1.1 -P ${CMAKE_CURRENT_SOURCE_DIR}/check_sums.cmake)

add_executable(test_compat stored_files_test.cpp stored_1_1_test.cpp)
hangtime_compile_options(test_compat)
target_link_libraries(test_compat PRIVATE test_support hangtime::config hangtime::io hangtime::paper)
set_target_properties(test_compat PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
if(TARGET hangtime::net)
    target_sources(test_compat PRIVATE messages_test.cpp)
    target_link_libraries(test_compat PRIVATE hangtime::net)
    target_include_directories(test_compat PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
if(TARGET manual_reference AND UNIX)  # which holds the demo's settings
    target_sources(test_compat PRIVATE
        demo_files_test.cpp ${PROJECT_SOURCE_DIR}/demo/workbench/workspace.cpp)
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

    set(shader_folder ${PROJECT_SOURCE_DIR}/src/shaders)
    add_subdirectory(1.1/examples)
    hangtime_use_imgui_backend(frozen_1_1_tower)
endif()

if(TARGET frozen_1_1_crowd)
    set(draw_once [[rm -f crowd.bmp && "$0" --screenshot crowd.bmp]])
    add_test(NAME Frozen.1.1.TheCrowdIsDrawn COMMAND sh -c ${draw_once} $<TARGET_FILE:frozen_1_1_crowd>)
    # Mesa keeps memory until the process ends. Without it, SDL names EGL in its error.
    set_tests_properties(Frozen.1.1.TheCrowdIsDrawn PROPERTIES SKIP_REGULAR_EXPRESSION EGL
        ENVIRONMENT "SDL_VIDEODRIVER=offscreen;LSAN_OPTIONS=detect_leaks=0")
endif()

# A host was not built with the sanitizer, and so cannot load a library that was.
if(TARGET hangtime::c AND CMAKE_SYSTEM_NAME STREQUAL Linux
        AND NOT HANGTIME_FUZZ AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set(run ${CMAKE_CURRENT_SOURCE_DIR}/run_in_host $<TARGET_FILE:hangtime_c>
        ${CMAKE_CURRENT_SOURCE_DIR}/1.1/examples)
    add_test(NAME Frozen.1.1.TheExamplesPlayInLove COMMAND ${run} love)
    add_test(NAME Frozen.1.1.TheExamplesPlayInMono COMMAND ${run} mono)
    set_tests_properties(Frozen.1.1.TheExamplesPlayInLove Frozen.1.1.TheExamplesPlayInMono PROPERTIES
        LABELS bindings TIMEOUT 300 SKIP_RETURN_CODE 77)
endif()
