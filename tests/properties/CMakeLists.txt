find_package(rapidcheck REQUIRED)
hangtime_test(properties hangtime::box2d rapidcheck_gtest rapidcheck)
target_include_directories(test_properties PRIVATE ${PROJECT_SOURCE_DIR}/src)
if(NOT MSVC)
    # The one suite that runs for longer than it compiles.
    get_target_property(sources test_properties SOURCES)
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O1)
endif()
