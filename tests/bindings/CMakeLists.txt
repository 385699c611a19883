# The bindings in their real hosts. A test whose host is not installed is skipped.

# A host was not built with the sanitizer, and so cannot load a library that was.
if(HANGTIME_FUZZ OR CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()

set(run ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:hangtime_c> ${CMAKE_CURRENT_BINARY_DIR})
set(assets ${PROJECT_SOURCE_DIR}/assets)

add_test(NAME Bindings.DeclareAndWrapAllOfTheHeader COMMAND ${run} declarations)
add_test(NAME Bindings.AChangeOfTheHeaderIsNoticed COMMAND ${run} changed-header)
add_test(NAME Bindings.LayOutStructsAsTheCCompilerDoes COMMAND ${run} layouts ${CMAKE_C_COMPILER})

add_test(NAME LuaBinding.KeepsItsClaims COMMAND ${run} lua binding_test.lua ${assets})
add_test(NAME LuaBinding.TheExamplesPlayInLove COMMAND ${run} love game)
add_test(NAME LuaBinding.TheExamplesPlayFromAnArchive COMMAND ${run} love game.love)
hangtime_same_hashes(LuaBinding.GivesTheHashesOfCpp ${run} lua hashes.lua)

add_test(NAME CSharpBinding.CompilesWithNoWarning COMMAND ${run} compile)
add_test(NAME CSharpBinding.KeepsItsClaims COMMAND ${run} csharp tests.exe binding ${assets})
add_test(NAME CSharpBinding.TheExamplePlays COMMAND ${run} csharp tests.exe ferry ${assets})
add_test(NAME CSharpBinding.TheFirstJumpIsAsHighAsTyped COMMAND ${run} csharp first_jump.exe)
hangtime_same_hashes(CSharpBinding.GivesTheHashesOfCpp ${run} csharp tests.exe hashes)

# 3.5 tiles above a floor at 1, and no higher.
set_tests_properties(CSharpBinding.TheFirstJumpIsAsHighAsTyped PROPERTIES
    PASS_REGULAR_EXPRESSION "Jump\n.*\\(10, 4\\.49.*Land\n"
    FAIL_REGULAR_EXPRESSION ", (4\\.5[1-9]|4\\.[6-9]|[5-9])|Exception")
set_tests_properties(CSharpBinding.CompilesWithNoWarning PROPERTIES FIXTURES_SETUP csharp)
set_tests_properties(Bindings.LayOutStructsAsTheCCompilerDoes CSharpBinding.KeepsItsClaims
    CSharpBinding.TheExamplePlays CSharpBinding.TheFirstJumpIsAsHighAsTyped
    CSharpBinding.GivesTheHashesOfCpp PROPERTIES FIXTURES_REQUIRED csharp)
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES
    LABELS bindings TIMEOUT 300 SKIP_REGULAR_EXPRESSION "The host is not installed")
