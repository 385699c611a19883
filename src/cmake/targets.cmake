# What every target of the project has in common.

# The macros of windows.h, such as `near`, must not reach the other sources of a batch.
function(_hangtime_set_apart_windows_sources target)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    foreach(source IN LISTS sources)
        if(IS_ABSOLUTE "${source}" AND EXISTS "${source}")
            file(STRINGS "${source}" found REGEX "^#include .*(windows|SDL_opengl|enet/)")
            if(found)
                set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
            endif()
        endif()
    endforeach()
endfunction()

function(hangtime_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
        _hangtime_set_apart_windows_sources(${target})
        get_target_property(type ${target} TYPE)
        if(type STREQUAL EXECUTABLE)
            # Each of our programs has a plain main, and gets as much stack as on Linux.
            target_compile_definitions(${target} PRIVATE SDL_MAIN_HANDLED)
            target_link_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
        endif()
    endif()
    if(MSVC)
        # From Visual Studio 2022 on, /fp:precise fuses nothing. In clang-cl it does.
        # C4910 objects to a template that is both extern and exported, as Spring is.
        target_compile_options(${target} PRIVATE /W4 /wd4910 /utf-8 /bigobj /fp:precise
            $<$<CXX_COMPILER_ID:MSVC>:/Zc:__cplusplus>
            $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
        return()
    elseif(MINGW)
        # A batch of sources has more sections than a plain object file can count.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>)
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

# Defines hangtime_package::<name> and sets <name>_VERSION if that is known, or stops.
function(hangtime_require name)
    _hangtime_find_package(why_not ${name} "")
    if(HANGTIME_FETCH AND why_not MATCHES "was not found")
        _hangtime_fetch_package(${name})
        _hangtime_find_package(why_not ${name} "")
    elseif(why_not MATCHES "was not found")
        string(APPEND why_not ", or set HANGTIME_FETCH to download it")
    endif()
    if(why_not)
        message(FATAL_ERROR "A part of Hangtime that is turned on needs a package: ${why_not}.")
    endif()
    get_target_property(version hangtime_package::${name} HANGTIME_VERSION)
    if(name STREQUAL "box2d" AND NOT version)
        message(FATAL_ERROR "Your Box2D target does not show its version. Set box2d_VERSION.")
    elseif(name STREQUAL "box2d" AND version VERSION_LESS 2.4)
        message(FATAL_ERROR "hangtime::box2d needs Box2D 2.4 or later, and found ${version}.")
    endif()
    set(${name}_VERSION "${version}" PARENT_SCOPE)
    # A package whose own needs are missing is passed over for the next, so say which was taken.
    if(version AND NOT version STREQUAL "$CACHE{HANGTIME_REPORTED_${name}}")
        message(STATUS "Hangtime uses ${name} ${version}")
        set(HANGTIME_REPORTED_${name} ${version} CACHE INTERNAL "")
    endif()
endfunction()

# Sets `result` to whether a package is known to be a shared library.
function(_hangtime_is_shared result name)
    _hangtime_library_behind(library hangtime_package::${name})
    set(type "")
    if(TARGET "${library}")
        get_target_property(type ${library} TYPE)
    endif()
    set(${result} FALSE PARENT_SCOPE)
    if(type STREQUAL SHARED_LIBRARY OR library MATCHES "\\.(so|dylib|dll\\.a)$")
        set(${result} TRUE PARENT_SCOPE)
    endif()
endfunction()

# An imported target is seen in one folder only, and the install rules are in another.
function(_hangtime_note_for_install name)
    get_target_property(abi hangtime_package::${name} HANGTIME_ABI)
    get_target_property(found hangtime_package::${name} INTERFACE_LINK_LIBRARIES)
    set_property(GLOBAL PROPERTY HANGTIME_ABI_${name} "${abi}")
    set_property(GLOBAL PROPERTY HANGTIME_FOUND_${name} ${found})
    get_target_property(imported ${found} IMPORTED)
    get_target_property(type ${found} TYPE)
    if(imported AND NOT type STREQUAL INTERFACE_LIBRARY)
        get_property(file TARGET ${found} PROPERTY LOCATION)
        get_property(folders TARGET ${found} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
        set_property(GLOBAL PROPERTY HANGTIME_FILE_${name} "${file}")
        set_property(GLOBAL PROPERTY HANGTIME_HEADERS_${name} "${folders}")
    endif()
endfunction()

# hangtime_library(name folder... [PUBLIC need...] [PRIVATE need...] [HEADERS package...])
#
# Defines hangtime::<name> from the sources under the folders. A need is another part, such as
# hangtime::core, or a package that hangtime-packages.cmake finds. HEADERS are only compiled in.
function(hangtime_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE;HEADERS")
    set(target hangtime_${name})
    set(type "")
    foreach(need IN LISTS arg_PUBLIC arg_PRIVATE arg_HEADERS)
        if(need MATCHES "^hangtime::")
            continue()
        endif()
        hangtime_require(${need})
        _hangtime_is_shared(shared ${need})
        if(need IN_LIST arg_PUBLIC AND NOT shared)
            # A shared part would take in a second copy of the package, with globals of its own.
            set(type STATIC)
        endif()
    endforeach()

    hangtime_sources(sources ${arg_UNPARSED_ARGUMENTS})
    add_library(${target} ${type} ${sources})
    add_library(hangtime::${name} ALIAS ${target})
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/src)
    hangtime_compile_options(${target})

    # What a user's link needs as well, which the installed files must then ask for.
    set(needs ${arg_PUBLIC} ${arg_PRIVATE})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL SHARED_LIBRARY)
        set(needs ${arg_PRIVATE})
        list(FILTER needs INCLUDE REGEX "^hangtime::")
        list(PREPEND needs ${arg_PUBLIC})
        set_target_properties(${target} PROPERTIES
            VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    elseif(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT EMSCRIPTEN)
        # A game may itself be a shared library.
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    # Only what is marked HANGTIME_API is exported. Our own static build marks it too, for the tests.
    if(type STREQUAL SHARED_LIBRARY OR (PROJECT_IS_TOP_LEVEL AND NOT WIN32))
        target_compile_definitions(${target} PRIVATE HANGTIME_EXPORTING)
        set_target_properties(${target} PROPERTIES
            CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    endif()
    # Without this, g++ inlines no exported function in position-independent code.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} HANGTIME_NEEDS "${needs}")
    set_property(GLOBAL APPEND PROPERTY HANGTIME_LIBRARIES ${name})

    foreach(list arg_PUBLIC arg_PRIVATE arg_HEADERS)
        list(TRANSFORM ${list} PREPEND hangtime_package:: REGEX "^[^:]+$")
    endforeach()
    list(TRANSFORM arg_HEADERS REPLACE "^.+$" "$<BUILD_INTERFACE:\\0>")
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} ${arg_HEADERS})
    foreach(need IN LISTS needs)
        if(NOT need MATCHES "^hangtime::")
            _hangtime_note_for_install(${need})
        endif()
    endforeach()
endfunction()

# For a program that includes Dear ImGui's back end for SDL2.
function(hangtime_use_imgui_backend target)
    hangtime_require(imgui)
    _hangtime_header_of(imgui_header hangtime_package::imgui imgui.h)
    cmake_path(GET imgui_header PARENT_PATH imgui_folder)
    # Debian keeps the back ends' headers in a folder that its pkg-config file leaves out.
    # Those of another copy would not match, so it looks nowhere else.
    find_path(HANGTIME_IMGUI_BACKENDS NAMES imgui_impl_sdl2.h imgui_impl_sdl.h
              HINTS ${imgui_folder} PATH_SUFFIXES backends
              NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    target_include_directories(${target} SYSTEM PRIVATE ${HANGTIME_IMGUI_BACKENDS})
endfunction()
