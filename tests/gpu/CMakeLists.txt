add_executable(test_gpu shader_test.cpp)
hangtime_compile_options(test_gpu)
target_link_libraries(test_gpu PRIVATE test_support hangtime::io PkgConfig::HANGTIME_GLES)
target_include_directories(test_gpu PRIVATE ${PROJECT_SOURCE_DIR}/demo/examples)
target_compile_definitions(test_gpu PRIVATE HANGTIME_CROWD="$<TARGET_FILE:example_crowd>")
set_target_properties(test_gpu PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(test_gpu example_crowd)
# Mesa keeps memory until the process ends.
gtest_discover_tests(test_gpu DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
