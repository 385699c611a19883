if(NOT TARGET hangtime OR NOT UNIX)
    return()
endif()
hangtime_require(nlohmann_json)
hangtime_require(pugixml)
hangtime_test(cli hangtime::io hangtime_package::nlohmann_json hangtime_package::pugixml)
add_dependencies(test_cli hangtime)
target_compile_definitions(test_cli PRIVATE HANGTIME_TOOL="$<TARGET_FILE:hangtime>")

file(GLOB levels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/levels/*.txt
     ${PROJECT_SOURCE_DIR}/assets/levels/*.tm[xj] ${PROJECT_SOURCE_DIR}/assets/levels/*.ldtk)
hangtime_add_level_tests(LEVELS ${levels} TUNING ${PROJECT_SOURCE_DIR}/assets/tuning.toml
                         OPTIONS --no-cache)
