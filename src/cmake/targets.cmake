# What every target of the project has in common.

function(hangtime_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise)
        return()
    endif()
    # A fused multiply-add rounds once where other machines round twice.
    target_compile_options(${target} PRIVATE -ffp-contract=off
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow $<$<BOOL:${HANGTIME_WERROR}>:-Werror>)
endfunction()

# Sets `result` to the sources under the given folders.
function(hangtime_sources result)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Defines hangtime::<name> from the sources under the given folders.
function(hangtime_library name)
    hangtime_sources(sources ${ARGN})
    add_library(hangtime_${name} ${sources})
    add_library(hangtime::${name} ALIAS hangtime_${name})
    set_target_properties(hangtime_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(hangtime_${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    hangtime_compile_options(hangtime_${name})
    set_property(GLOBAL APPEND PROPERTY HANGTIME_LIBRARIES ${name})
endfunction()
