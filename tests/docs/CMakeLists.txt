hangtime_require(fmt)

# The manual's C++ is compiled, and never linked or linted.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(code ${CMAKE_CURRENT_BINARY_DIR}/manual_code.cpp)
add_custom_command(OUTPUT ${code} DEPENDS ${pages} extract_code.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${code}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/extract_code.cmake)
add_library(manual_code OBJECT ${code})
hangtime_compile_options(manual_code)
target_compile_options(manual_code PRIVATE
    $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0 -Wno-shadow -Wno-unused-variable -Wno-unused-but-set-variable>)
target_include_directories(manual_code PRIVATE ..)
target_link_libraries(manual_code PRIVATE
    hangtime::box2d hangtime::imgui hangtime::io hangtime::net hangtime::paper hangtime::sdl)
set_target_properties(manual_code PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)

set(demo ${PROJECT_SOURCE_DIR}/demo)
add_library(manual_reference STATIC reference.cpp
    ${demo}/menus/preferences.cpp ${demo}/platform/files.cpp)
target_compile_definitions(manual_reference PRIVATE HANGTIME_INSTALLED_ASSETS="")
hangtime_compile_options(manual_reference)
target_compile_options(manual_reference PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_include_directories(manual_reference PUBLIC .. ${demo})
target_link_libraries(manual_reference PUBLIC hangtime::config hangtime::paper hangtime::sdl hangtime_package::fmt)

add_executable(print_reference print_reference.cpp)
hangtime_compile_options(print_reference)
target_link_libraries(print_reference PRIVATE manual_reference)

add_executable(test_docs blocks_test.cpp links_test.cpp names_test.cpp pages.cpp pictures_test.cpp
    reference_test.cpp)
hangtime_compile_options(test_docs)
target_link_libraries(test_docs PRIVATE test_support manual_reference hangtime::io)
target_include_directories(test_docs PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_docs PRIVATE
    HANGTIME_MANUAL_CODE="${code}" HANGTIME_TOOL_PROGRAM="$<TARGET_FILE:hangtime>")
add_dependencies(test_docs hangtime manual_code)
set_target_properties(test_docs print_reference PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
gtest_discover_tests(test_docs DISCOVERY_MODE PRE_TEST)
