# Each example is one file, and is run as a test.
function(hangtime_example name)
    add_executable(example_${name} ${name}.cpp)
    hangtime_compile_options(example_${name})
    target_link_libraries(example_${name} PRIVATE hangtime::core ${ARGN})
    set_target_properties(example_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endfunction()

hangtime_example(first_jump)
hangtime_example(glide)
hangtime_example(rollback)
