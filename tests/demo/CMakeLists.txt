if(TARGET hangtime-demo AND TARGET hangtime AND UNIX)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
    pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
    hangtime_test(demo demo_sim PkgConfig::stb PkgConfig::x11)
    target_compile_definitions(test_demo PRIVATE HANGTIME_DEMO="$<TARGET_FILE:hangtime-demo>"
                                                 HANGTIME_TOOL_PROGRAM="$<TARGET_FILE:hangtime>")
    add_dependencies(test_demo hangtime-demo hangtime)
    # The macros of Xlib take names that GoogleTest uses.
    set_source_files_properties(drop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
