enable_language(C)

# These take the library's objects, not the library, so that they can count its allocations.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test_c ${sources} $<TARGET_OBJECTS:hangtime_c>)
hangtime_compile_options(test_c)
target_link_libraries(test_c PRIVATE test_support hangtime::io hangtime::config)
set_target_properties(test_c PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
# A C struct is filled in by naming only the fields that are not 0.
target_compile_options(test_c PRIVATE -Wno-missing-field-initializers)
gtest_discover_tests(test_c DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

set(sanitized OFF)
if(HANGTIME_FUZZ OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set(sanitized ON)
endif()

# Defines a program in strict C99 that links hangtime::c.
function(hangtime_c_program target)
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE hangtime::c)
    target_compile_options(${target} PRIVATE -pedantic-errors -Wall -Wextra -Wconversion -Wshadow
        -Wstrict-prototypes $<$<BOOL:${HANGTIME_WERROR}>:-Werror>)
    set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF
        EXPORT_COMPILE_COMMANDS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    if(sanitized)
        set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    endif()
endfunction()

# Adds a test that `command... LEVEL SCRIPT` prints what programs/hashes.cpp does.
function(hangtime_same_hashes name)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
        -DREFERENCE=$<TARGET_FILE:hangtime_hashes_cpp> "-DCOMMAND=${ARGN}"
        -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/same_hashes.cmake)
endfunction()

add_executable(hangtime_hashes_cpp programs/hashes.cpp)
hangtime_compile_options(hangtime_hashes_cpp)
target_compile_options(hangtime_hashes_cpp PRIVATE -O0)
target_link_libraries(hangtime_hashes_cpp PRIVATE hangtime::io)
set_target_properties(hangtime_hashes_cpp PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

hangtime_c_program(hangtime_hashes_c programs/hashes.c programs/beside_raylib.c)
hangtime_same_hashes(CProgram.GivesTheHashesOfCpp $<TARGET_FILE:hangtime_hashes_c>)

# From a floor at 1, the height typed is 3.5.
hangtime_c_program(example_first_jump_c ${PROJECT_SOURCE_DIR}/demo/examples/first_jump.c)
add_test(NAME CProgram.TheFirstJumpRisesAsTypedAndLands COMMAND example_first_jump_c)
set_tests_properties(CProgram.TheFirstJumpRisesAsTypedAndLands PROPERTIES
    PASS_REGULAR_EXPRESSION "y = 4\\.50.*y = 1\\.00\n$")

hangtime_c_program(example_own_game_c ${PROJECT_SOURCE_DIR}/demo/examples/own_game.c)
add_test(NAME CProgram.AChecksRouteGlidesToTheGoal COMMAND example_own_game_c)
set_tests_properties(CProgram.AChecksRouteGlidesToTheGoal PROPERTIES
    PASS_REGULAR_EXPRESSION "^goals: 1, jumps: [1-9], shapes drawn: [1-9][0-9]+\n$")

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    set(surface ${CMAKE_CURRENT_SOURCE_DIR}/surface)
    set(header ${PROJECT_SOURCE_DIR}/include/hangtime/hangtime.h)
    add_test(NAME CLibrary.ExportsTheHeadersFunctionsAndNothingElse
        COMMAND ${surface} exports $<TARGET_FILE:hangtime_c> ${header})
    add_test(NAME CLibrary.EveryNameInTheHeaderHasThePrefix
        COMMAND ${surface} names ${header} ${CMAKE_C_COMPILER})
    if(NOT sanitized)
        add_test(NAME CLibrary.NeedsOnlyTheCLibrary COMMAND ${surface} needs $<TARGET_FILE:hangtime_c>)
    endif()
endif()
