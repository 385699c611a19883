find_package(GTest REQUIRED)
include(GoogleTest)

hangtime_sources(sources support)
add_library(test_support STATIC ${sources})
hangtime_compile_options(test_support)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC hangtime::core GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support PUBLIC HANGTIME_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising test code takes far longer than running it.
target_compile_options(test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_precompile_headers(test_support PRIVATE <gmock/gmock.h> <gtest/gtest.h>)

# Defines test_<folder> from the sources under that folder, linked to the given libraries.
function(hangtime_test folder)
    hangtime_sources(sources ${PROJECT_SOURCE_DIR}/tests/${folder})
    if(NOT sources)
        return()
    endif()
    add_executable(test_${folder} ${sources})
    hangtime_compile_options(test_${folder})
    target_link_libraries(test_${folder} PRIVATE test_support ${ARGN})
    if(NOT ARGN)
        target_precompile_headers(test_${folder} REUSE_FROM test_support)
    endif()
    set_target_properties(test_${folder} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

foreach(folder base time input motion juice anim world character props stage analysis)
    hangtime_test(${folder})
endforeach()
target_include_directories(test_base PRIVATE ${PROJECT_SOURCE_DIR}/src)

foreach(part config io paper sdl imgui box2d)
    if(TARGET hangtime::${part})
        add_subdirectory(${part})
    endif()
endforeach()
if(TARGET hangtime::box2d)
    add_subdirectory(conformance)
    add_subdirectory(properties)
endif()
if(TARGET hangtime::box2d AND TARGET hangtime::io AND TARGET hangtime::paper)
    add_subdirectory(bench)
endif()
if(TARGET hangtime-demo)  # and so every part, which the manual's code needs
    add_subdirectory(docs)
endif()
add_subdirectory(portability)
add_subdirectory(cli)
add_subdirectory(demo)

if(HANGTIME_PROGRAMS)
    add_test(NAME Examples.TheFirstJumpLands COMMAND example_first_jump)
    set_tests_properties(Examples.TheFirstJumpLands PROPERTIES PASS_REGULAR_EXPRESSION "y = 4\\.4.*thud")
    add_test(NAME Examples.TheGlideIsInTheMoveSheet COMMAND example_glide)
    # Up for 0.4 s, and then 3 tiles down at 1.5 tiles/s, which it reaches within a tick or two.
    set_tests_properties(Examples.TheGlideIsInTheMoveSheet PROPERTIES
        PASS_REGULAR_EXPRESSION "glide\n[^\n]*\n[^\n]*\n +air_time +2\\.4")
    add_test(NAME Examples.RollbackPeersAgree COMMAND example_rollback)
    set_tests_properties(Examples.RollbackPeersAgree PROPERTIES PASS_REGULAR_EXPRESSION
        "^peer 1 hears a jump\npeer 0 hears a jump\n(peer .: player . is home\n)+the hashes agree")
    add_test(NAME Package.AnInstalledCopyIsFoundAndLinks COMMAND ${CMAKE_COMMAND}
        -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
        -DFLAGS=${CMAKE_CXX_FLAGS} -P ${CMAKE_CURRENT_SOURCE_DIR}/package/install_and_use.cmake)
endif()
