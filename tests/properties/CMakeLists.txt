find_package(rapidcheck REQUIRED)
hangtime_test(properties hangtime::box2d rapidcheck_gtest rapidcheck)
target_include_directories(test_properties PRIVATE ${PROJECT_SOURCE_DIR}/src)
# The one suite that runs for longer than it compiles.
set_target_properties(test_properties PROPERTIES HANGTIME_OPTIMISED ON)
