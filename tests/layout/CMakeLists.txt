hangtime_test(layout)

# Each public header, compiled alone. `./dev lint` builds this.
add_library(headers_alone OBJECT EXCLUDE_FROM_ALL)
hangtime_compile_options(headers_alone)
set_target_properties(headers_alone PROPERTIES
    UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF OPTIMIZE_DEPENDENCIES ON)
get_property(libraries GLOBAL PROPERTY HANGTIME_LIBRARIES)
list(REMOVE_ITEM libraries c)  # tests/c checks its header and exports.
list(TRANSFORM libraries PREPEND hangtime::)
target_link_libraries(headers_alone PRIVATE ${libraries})
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
     ${PROJECT_SOURCE_DIR}/include/*.hpp)
if(box2d_VERSION VERSION_GREATER_EQUAL 3)
    list(FILTER headers EXCLUDE REGEX "box2d/(debris|ragdoll)")
endif()
foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
    target_sources(headers_alone PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
endforeach()

# Whatever the programs, the manual's code and the other libraries call is exported. So is what the
# tests call, but for the suites that include private headers.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND PROJECT_IS_TOP_LEVEL)
    list(TRANSFORM libraries REPLACE "^.+$" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE users)
    foreach(target hangtime hangtime-demo manual_code test_base test_time test_input test_motion
                   test_juice test_anim test_world test_character test_props test_stage test_things
                   test_analysis test_config test_paper test_sdl test_imgui test_conformance)
        list(APPEND users "$<$<TARGET_EXISTS:${target}>:$<TARGET_OBJECTS:${target}>>")
    endforeach()
    foreach(library IN LISTS libraries)
        string(REPLACE "hangtime::" "" part ${library})
        add_test(NAME Exports.${part} COMMAND_EXPAND_LISTS
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports $<TARGET_FILE:${library}> ${users})
    endforeach()
endif()
