# Builds from source each package that is not installed, if HANGTIME_FETCH is on. Nothing is
# downloaded for a package whose sources FETCHCONTENT_SOURCE_DIR_<NAME> names.
if(HANGTIME_FETCH)
    include(FetchContent)  # It adds to the cache, which may be a host's.
endif()
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
endif()

# Sets `url`, and `hash` to an option that checks it, if it is not a commit's archive.
function(_hangtime_pin name)
    set(box2d erincatto/box2d 9ebbbcd960ad424e03e5de6e66a40764c16f51bc)  # v2.4.1
    set(CLI11 CLIUtils/CLI11 70f8072f9dd2292fd0b9f9e5f58e279f60483ed3)  # v2.1.2
    set(enet lsalzman/enet 2662c0de09e36f2a2030ccc2c528a3e4c9e8138a)  # v1.3.18
    set(fmt fmtlib/fmt a33701196adfad74917046096bf5a2aa0ab0bb50)  # 9.1.0
    set(GTest google/googletest 58d77fa8070e8cec2dc1ed015d66b454c8d78850)  # release-1.12.1
    set(imgui ocornut/imgui 512c54bbc062c41c74f8a8bd8ff1fd6bebd1e6d0)  # v1.86
    set(nlohmann_json nlohmann/json bc889afb4c5bf1c0d8ee29ef35eaaf4c8bef8a5d)  # v3.11.2
    # Clipper 1 is released on SourceForge, without git. This is a mirror of 6.4.2.
    set(polyclipping Geri-Borbas/Clipper d59f4d02e0d28fd7ee88d8b7dc93ff5f0806b7b2)
    set(pugixml zeux/pugixml a0e064336317c9347a91224112af9933598714e9)  # v1.13
    set(quicksand andrew-paglinawan/QuicksandFamily 0752db72c1c9f764a108700623fca994affdac0b)
    set(SDL2 libsdl-org/SDL ac13ca9ab691e13e8eebe9684740ddcb0d716203)  # release-2.26.5
    set(stb nothings/stb 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
    set(tomlplusplus marzer/tomlplusplus c635f218c0aefc801d9748841930365e54fe3089)  # v3.3.0
    set(ZLIB madler/zlib 04f42ceca40f73e2978b50e93806c2a18c1281fc)  # v1.2.13
    set(zstd facebook/zstd 945f27758c0fd67b636103a38dbf050266c6b90a)  # v1.5.4

    set(url "")
    set(hash "")
    if(name STREQUAL "dejavu")
        # Its repository holds no built fonts, but the tag's release does.
        set(url https://github.com/dejavu-fonts/dejavu-fonts/releases/download/version_2_37)
        string(APPEND url /dejavu-fonts-ttf-2.37.tar.bz2)
        set(hash URL_HASH SHA256=fa9ca4d13871dd122f61258a80d01751d603b4d3ee14095d65453b4e846e17d7)
    elseif(DEFINED ${name})
        # An archive needs no git, and is far smaller than a clone.
        list(JOIN ${name} /archive/ path)
        set(url https://github.com/${path}.tar.gz)
    endif()
    set(url "${url}" PARENT_SCOPE)
    set(hash "${hash}" PARENT_SCOPE)
endfunction()

# Sets `result` to the folder of a package's sources, or to nothing if it has no pin.
function(_hangtime_fetch_sources result name)
    set(${result} "" PARENT_SCOPE)
    _hangtime_pin(${name})
    if(NOT url)
        return()
    endif()
    # With no CMakeLists.txt in SOURCE_SUBDIR, the package's own build is left alone.
    FetchContent_Declare(${name} URL ${url} ${hash} TLS_VERIFY ON SOURCE_SUBDIR unused)
    FetchContent_MakeAvailable(${name})
    FetchContent_GetProperties(${name} SOURCE_DIR folder)
    set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Defines `target` from sources under `folder`. With none it is headers alone.
function(_hangtime_compile_package target folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;INCLUDE;DEFINE")
    list(TRANSFORM arg_SOURCES PREPEND "${folder}/")
    list(TRANSFORM arg_INCLUDE PREPEND "${folder}/")
    set(scope INTERFACE)
    if(arg_SOURCES)
        set(scope PUBLIC)
        file(GLOB sources ${arg_SOURCES})
        add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
        target_compile_features(${target} PRIVATE cxx_std_17)
        target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/utf-8,-ffp-contract=off> -w)
    else()
        add_library(${target} INTERFACE)
    endif()
    target_include_directories(${target} SYSTEM ${scope} ${arg_INCLUDE})
    target_compile_definitions(${target} ${scope} ${arg_DEFINE})
endfunction()

# Joins the files that match into licences/<name>.txt in the build folder, to ship with a program.
function(hangtime_keep_licence name)
    file(GLOB files LIST_DIRECTORIES false ${ARGN})
    if(NOT files)
        message(WARNING "The licence of ${name} is not among its sources. Add it to what you ship.")
    endif()
    set(kept ${PROJECT_BINARY_DIR}/licences/${name}.txt)
    file(REMOVE ${kept})
    foreach(file IN LISTS files)
        file(READ "${file}" text)
        file(APPEND ${kept} "${text}\n")
    endforeach()
endfunction()

# Defines hangtime_fetched::<name>, if the package has a pin. Most are a few files, which compile
# here more simply than their own builds can be told to leave a host's cache and install alone.
function(_hangtime_fetch_package name)
    _hangtime_fetch_sources(folder ${name})
    if(NOT folder)
        return()
    endif()
    message(STATUS "Hangtime builds ${name} from ${folder}")
    # After the package's own come those of the parts that SDL holds, and the one of a Debian package.
    set(licences [Ll][Ii][Cc][Ee][Nn][Ss][Ee]* src/video/yuv2rgb/LICENSE src/hidapi/LICENSE-orig.txt
        share/doc/*/copyright)
    list(TRANSFORM licences PREPEND "${folder}/")
    hangtime_keep_licence(${name} ${licences})
    set(CMAKE_UNITY_BUILD OFF)
    set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
    set(BUILD_SHARED_LIBS OFF)
    if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT EMSCRIPTEN)
        set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    endif()
    set(target hangtime_fetched_${name})
    set(binary ${FETCHCONTENT_BASE_DIR}/${target})
    set(these ${target} "${folder}")

    if(name STREQUAL "SDL2" AND EMSCRIPTEN)
        # SDL ships its answers for this target, where its own build would spend minutes asking.
        set(parts . atomic cpuinfo events file haptic haptic/dummy render render/opengles2
            render/software sensor sensor/dummy stdlib thread thread/generic timer timer/unix
            video/yuv2rgb audio/disk audio/dummy video/dummy loadso/dlopen filesystem/emscripten)
        foreach(part audio joystick locale misc power video)
            list(APPEND parts ${part} ${part}/emscripten)
        endforeach()
        list(TRANSFORM parts REPLACE ".+" "src/\\0/*.c")
        _hangtime_compile_package(${these} SOURCES ${parts} INCLUDE include)
        target_compile_options(${target} PRIVATE -fwrapv)
        target_link_options(${target} INTERFACE -sGL_ENABLE_GET_PROC_ADDRESS)
    elseif(name STREQUAL "SDL2")
        set(CMAKE_POLICY_VERSION_MINIMUM 3.5)  # CMake 4 refuses the older one that SDL asks for.
        set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
        set(SDL_SHARED OFF)
        set(SDL_STATIC ON)
        set(SDL_TEST OFF)
        set(SDL2_DISABLE_INSTALL ON)
        add_subdirectory("${folder}" ${binary} EXCLUDE_FROM_ALL)
        set(target SDL2-static)
        get_target_property(headers ${target} INTERFACE_INCLUDE_DIRECTORIES)
        set_target_properties(${target} PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${headers}")
    elseif(name STREQUAL "GTest")
        set(INSTALL_GTEST OFF)
        set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
        set(gtest_force_shared_crt ON)
        add_subdirectory("${folder}" ${binary} EXCLUDE_FROM_ALL)
        set(target gmock_main)
    elseif(name STREQUAL "box2d")
        _hangtime_compile_package(${these} SOURCES src/*/*.cpp INCLUDE include)
        target_include_directories(${target} PRIVATE "${folder}/src")
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    elseif(name STREQUAL "imgui")
        _hangtime_compile_package(${these} SOURCES imgui*.cpp INCLUDE .)
        if(HANGTIME_SDL)
            hangtime_require(SDL2)
            target_sources(${target} PRIVATE "${folder}/backends/imgui_impl_sdl.cpp")
            target_link_libraries(${target} PRIVATE hangtime_package::SDL2)
        endif()
    elseif(name STREQUAL "stb")
        file(CONFIGURE OUTPUT ${binary}/stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_truetype.h>
]])
        _hangtime_compile_package(${target} ${binary} SOURCES stb.c)
        target_include_directories(${target} SYSTEM PUBLIC "${folder}")
    elseif(name STREQUAL "ZLIB")
        _hangtime_compile_package(${these} INCLUDE .
            SOURCES adler32.c *compr*.c crc32.c deflate.c inf*.c trees.c zutil.c)
    elseif(name STREQUAL "zstd")
        _hangtime_compile_package(${these} INCLUDE lib DEFINE ZSTD_DISABLE_ASM
            SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c)
    elseif(name STREQUAL "enet")
        _hangtime_compile_package(${these} SOURCES *.c INCLUDE include)
        if(WIN32)
            target_link_libraries(${target} PUBLIC ws2_32 winmm)
        else()
            # Its own build asks for each of these, which every present system has.
            target_compile_definitions(${target} PRIVATE HAS_FCNTL HAS_GETADDRINFO HAS_GETNAMEINFO
                HAS_INET_NTOP HAS_INET_PTON HAS_MSGHDR_FLAGS HAS_POLL HAS_SOCKLEN_T)
        endif()
    elseif(name STREQUAL "fmt")
        _hangtime_compile_package(${these} SOURCES src/format.cc INCLUDE include)
    elseif(name STREQUAL "pugixml")
        _hangtime_compile_package(${these} SOURCES src/pugixml.cpp INCLUDE src)
    elseif(name STREQUAL "polyclipping")
        _hangtime_compile_package(${these} SOURCES cpp/clipper.cpp INCLUDE cpp)
    else()
        _hangtime_compile_package(${these} INCLUDE include)
    endif()
    add_library(hangtime_fetched::${name} ALIAS ${target})
endfunction()

# Copies a family's fonts, and its licence as <name>-licence.txt, to `destination`.
function(hangtime_copy_fonts destination name)
    # Fonts are data, so the building machine's do for any target.
    set(installed /usr/share/fonts/truetype/${name})
    file(GLOB licence /usr/share/doc/fonts-${name}/copyright /usr/share/doc/fonts-${name}-core/copyright)
    set(fonts ${ARGN})
    list(TRANSFORM fonts PREPEND ${installed}/)
    string(TOUPPER FETCHCONTENT_SOURCE_DIR_${name} given)
    if(${given} OR NOT licence OR NOT EXISTS ${installed}/${ARGV2})
        if(NOT HANGTIME_FETCH)
            message(FATAL_ERROR "The demo needs the font ${ARGV2}. Install it, or set HANGTIME_FETCH.")
        endif()
        _hangtime_fetch_sources(folder ${name})
        set(patterns ${ARGN})
        list(TRANSFORM patterns PREPEND "${folder}/")
        file(GLOB_RECURSE fonts ${patterns})
        file(GLOB licence "${folder}/LICENSE" "${folder}/OFL.txt")
    endif()
    file(COPY ${fonts} DESTINATION ${destination})
    file(COPY_FILE "${licence}" ${destination}/${name}-licence.txt ONLY_IF_DIFFERENT)
endfunction()
