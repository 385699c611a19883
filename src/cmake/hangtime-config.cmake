# find_package(hangtime) gives hangtime::core, and each other part whose own packages are there.
# Name a part under COMPONENTS to make its absence an error.
include(${CMAKE_CURRENT_LIST_DIR}/hangtime-core-targets.cmake)
set(hangtime_core_FOUND TRUE)

# Loads a part if it was installed and all the targets that it needs exist.
macro(_hangtime_load part)
    set(hangtime_${part}_FOUND TRUE)
    foreach(_hangtime_target ${ARGN})
        if(NOT TARGET ${_hangtime_target})
            set(hangtime_${part}_FOUND FALSE)
        endif()
    endforeach()
    if(hangtime_${part}_FOUND AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/hangtime-${part}-targets.cmake)
        include(${CMAKE_CURRENT_LIST_DIR}/hangtime-${part}-targets.cmake)
    else()
        set(hangtime_${part}_FOUND FALSE)
    endif()
endmacro()

_hangtime_load(tool)
include(${CMAKE_CURRENT_LIST_DIR}/hangtime-level-tests.cmake)

find_package(tomlplusplus QUIET)
_hangtime_load(config tomlplusplus::tomlplusplus)
find_package(pugixml QUIET)
find_package(ZLIB QUIET)
find_package(zstd QUIET)
_hangtime_load(io hangtime::config pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)

find_package(box2d 2.4 QUIET)
_hangtime_load(box2d box2d::box2d)

find_package(SDL2 QUIET)
_hangtime_load(sdl SDL2::SDL2)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
    pkg_check_modules(polyclipping QUIET IMPORTED_TARGET polyclipping)
endif()
_hangtime_load(paper hangtime::config PkgConfig::polyclipping)
_hangtime_load(imgui hangtime::config PkgConfig::imgui)

foreach(_hangtime_part IN LISTS hangtime_FIND_COMPONENTS)
    if(hangtime_FIND_REQUIRED_${_hangtime_part} AND NOT hangtime_${_hangtime_part}_FOUND)
        set(hangtime_FOUND FALSE)
        set(hangtime_NOT_FOUND_MESSAGE
            "hangtime::${_hangtime_part} was not installed, or a package that it needs is missing")
    endif()
endforeach()
