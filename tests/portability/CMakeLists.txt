# Part of the project's tests, and also a project of its own, which takes in the core as a game
# would. `./dev portability` builds that one with each toolchain.
cmake_minimum_required(VERSION 3.21)
project(hangtime_portability LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(../.. hangtime)
    # Appended to the library's own options, to show that the check can fail.
    target_compile_options(hangtime_core PRIVATE ${SABOTAGE})
    if(WITHOUT_ANALYSIS)
        # No hash depends on it, and it is the slowest part to optimise.
        get_target_property(core_sources hangtime_core SOURCES)
        list(FILTER core_sources EXCLUDE REGEX /src/analysis/)
        set_target_properties(hangtime_core PROPERTIES SOURCES "${core_sources}")
    endif()
endif()

hangtime_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX /inline_copies.cpp$)

add_executable(portability ${sources})
hangtime_compile_options(portability)
target_link_libraries(portability PRIVATE hangtime::core)
set_target_properties(portability PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT PROJECT_IS_TOP_LEVEL)
    target_compile_options(portability PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    add_test(NAME Portability.TheRunHasTheCommittedHashes
        COMMAND portability ${CMAKE_CURRENT_SOURCE_DIR}/hashes.txt)
    return()
endif()

# The same program, compiled with no care for its rounding.
add_executable(careless ${sources})
target_link_libraries(careless PRIVATE hangtime::core)
set_target_properties(careless PROPERTIES HANGTIME_KEEP_FLOAT_FLAGS ON)
target_compile_definitions(careless PRIVATE CARELESS)
target_compile_options(careless PRIVATE -O3 -ffp-contract=fast)
if(INLINE_COPIES)
    target_sources(careless PRIVATE inline_copies.cpp)
    # The lowest level at which g++ fuses, as there are thousands of functions.
    set_source_files_properties(inline_copies.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_OPTIONS "-O1;-fexpensive-optimizations;-fkeep-inline-functions")
    target_link_options(careless PRIVATE -Wl,--gc-sections)
endif()
