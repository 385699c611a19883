# hangtime::c is always a shared library. It takes in the static parts, their packages and the C++
# run time, and shows only its own functions, so that it needs nothing but the C library.

hangtime_sources(sources .)
add_library(hangtime_c SHARED ${sources})
add_library(hangtime::c ALIAS hangtime_c)
hangtime_compile_options(hangtime_c)
target_include_directories(hangtime_c
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(hangtime_c PRIVATE HT_EXPORTING HT_VERSION="${PROJECT_VERSION}")
target_link_libraries(hangtime_c PRIVATE hangtime::io hangtime::config)
# One batch compiles soonest, and lets a tick inline its checks. Its users need no C++.
set_target_properties(hangtime_c PROPERTIES
    OUTPUT_NAME hangtime-c EXPORT_NAME c HANGTIME_NEEDS "" INTERFACE_COMPILE_FEATURES ""
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_property(GLOBAL APPEND PROPERTY HANGTIME_LIBRARIES c)

if(WIN32)
    # A DLL exports only what is marked.
    set_target_properties(hangtime_c PROPERTIES PREFIX "")
elseif(APPLE)
    target_link_options(hangtime_c PRIVATE LINKER:-exported_symbol,_ht_*)
else()
    set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
    file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: ht_*; local: *; };\n")
    target_link_options(hangtime_c PRIVATE
        LINKER:--version-script=${exports} LINKER:--as-needed LINKER:--gc-sections)
endif()

if(BUILD_SHARED_LIBS)
    target_compile_definitions(hangtime_c PRIVATE HT_SHARES_CORE)
    set_target_properties(hangtime_c PROPERTIES HANGTIME_NEEDS "hangtime::io;hangtime::config")
    return()
elseif(HANGTIME_FUZZ OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()  # A sanitizer needs the program's own C++ run time.
endif()

# Debian has toml++ only as a shared library, but its headers hold the sources.
hangtime_require(tomlplusplus)
file(CONFIGURE OUTPUT toml.cpp CONTENT [[
#if TOML_SHARED_LIB
#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
#endif
]])
if(NOT WIN32)
    add_library(hangtime_c_toml STATIC ${CMAKE_CURRENT_BINARY_DIR}/toml.cpp)
    target_link_libraries(hangtime_c_toml PRIVATE $<BUILD_INTERFACE:hangtime_package::tomlplusplus>)
    target_compile_features(hangtime_c_toml PRIVATE cxx_std_20)
    target_compile_options(hangtime_c_toml PRIVATE -O1)
    set_target_properties(hangtime_c_toml PROPERTIES
        POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
    target_link_libraries(hangtime_c PRIVATE hangtime_c_toml)
endif()
if(MSVC OR APPLE)
    return()  # Their C++ run times come with the C library.
endif()

# Archives that come before the shared packages leave those unneeded. Debian's are compiled for
# position-independent programs, which serves in a library that exports none of their symbols.
set(static -static-libstdc++ -static-libgcc $<$<BOOL:${MINGW}>:-static>)
set(archives "")
set(trial "#include <string>\nint main() { return std::stoi(\"0\"); }\n")
foreach(entry pugixml,pugixml,pugixml.hpp,pugi::get_memory_allocation_function
              ZLIB,z,zlib.h,inflate zstd,zstd,zstd.h,ZSTD_decompress)
    string(REPLACE "," ";" entry ${entry})
    list(POP_FRONT entry package library header function)
    hangtime_require(${package})
    _hangtime_library_behind(found hangtime_package::${package})
    set(imported OFF)
    if(TARGET "${found}")
        get_target_property(imported ${found} IMPORTED)
    endif()
    if(NOT imported)
        continue()  # It is fetched, or is the host's own.
    endif()
    # Only the one beside it is surely of the same version.
    get_target_property(location ${found} LOCATION)
    cmake_path(REPLACE_FILENAME location lib${library}.a OUTPUT_VARIABLE archive)
    if(EXISTS "${archive}")
        list(APPEND archives ${archive})
        string(APPEND trial "#include <${header}>\nauto* use_${package} = &${function};\n")
    else()
        message(STATUS "Hangtime: there is no lib${library}.a, so hangtime::c needs ${package} to run.")
    endif()
endforeach()

if(NOT MINGW)
    include(CheckCXXSourceCompiles)
    set(CMAKE_REQUIRED_FLAGS -fPIC)
    set(CMAKE_REQUIRED_LINK_OPTIONS -shared -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
    set(CMAKE_REQUIRED_LIBRARIES ${archives})
    check_cxx_source_compiles("${trial}" HANGTIME_C_LINKS_STATICALLY)
endif()
if(MINGW OR HANGTIME_C_LINKS_STATICALLY)
    target_link_options(hangtime_c PRIVATE ${static})
    target_link_libraries(hangtime_c PRIVATE ${archives})
else()
    message(STATUS "Hangtime: static libraries cannot go into hangtime::c here, so it needs shared ones.")
endif()
