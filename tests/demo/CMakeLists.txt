find_package(X11 QUIET)
if(TARGET hangtime-demo AND TARGET hangtime AND X11_FOUND AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    hangtime_require(stb)
    hangtime_test(demo demo_sim hangtime_package::stb X11::X11)
    target_compile_definitions(test_demo PRIVATE HANGTIME_DEMO="$<TARGET_FILE:hangtime-demo>"
                                                 HANGTIME_TOOL_PROGRAM="$<TARGET_FILE:hangtime>")
    add_dependencies(test_demo hangtime-demo hangtime)
    # The macros of Xlib take names that GoogleTest uses.
    set_source_files_properties(drop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
