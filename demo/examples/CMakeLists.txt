# An example is one file or one folder. tests/examples runs them.
function(hangtime_example name)
    set(sources ${name}.cpp)
    if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${name})
        hangtime_sources(sources ${name})
    endif()
    add_executable(example_${name} ${sources})
    hangtime_compile_options(example_${name})
    target_link_libraries(example_${name} PRIVATE hangtime::core ${ARGN})
    set_target_properties(example_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endfunction()

hangtime_example(first_jump)
hangtime_example(glide)
hangtime_example(rollback)
hangtime_example(shake_alone)
hangtime_example(tower hangtime::imgui hangtime::sdl)
hangtime_use_imgui_backend(example_tower)
