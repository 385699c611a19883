hangtime_test(layout)

# Each public header, compiled alone. `./dev lint` builds this.
add_library(headers_alone OBJECT EXCLUDE_FROM_ALL)
hangtime_compile_options(headers_alone)
set_target_properties(headers_alone PROPERTIES
    UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF OPTIMIZE_DEPENDENCIES ON)
get_property(libraries GLOBAL PROPERTY HANGTIME_LIBRARIES)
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
