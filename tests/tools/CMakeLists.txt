hangtime_require(nlohmann_json)
hangtime_test(tools hangtime::tools hangtime::io hangtime_package::nlohmann_json)
add_dependencies(test_tools hangtime example_own_tool)
target_compile_definitions(test_tools PRIVATE
    HANGTIME_TOOL="$<TARGET_FILE:hangtime>" HANGTIME_DOOR_TOOL="$<TARGET_FILE:example_own_tool>")

# The stock tool would pass this level. The game's own refuses it, as it has no key.
hangtime_add_level_tests(LEVELS ../package/game/open.txt TOOL example_own_tool PREFIX own_tool.)
set_tests_properties(own_tool.package/game/open.txt PROPERTIES PASS_REGULAR_EXPRESSION "needs a key")
