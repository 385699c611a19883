find_package(rapidcheck QUIET)
if(NOT rapidcheck_FOUND)
    message(STATUS "Hangtime: the property tests are off. They need RapidCheck.")
    return()
endif()
hangtime_test(properties hangtime::box2d rapidcheck_gtest rapidcheck)
target_include_directories(test_properties PRIVATE ${PROJECT_SOURCE_DIR}/src)
# The one suite that runs for longer than it compiles.
set_target_properties(test_properties PROPERTIES HANGTIME_OPTIMISED ON)
