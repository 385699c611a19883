# Installs what was built. Every path in it is relative, so the prefix can be moved.
include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY HANGTIME_LIBRARIES)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hangtime)

# Lets a target that is installed in `folder` find the shared parts, wherever the prefix is.
function(_hangtime_set_rpath target folder)
    if(DEFINED CMAKE_INSTALL_RPATH)
        return()
    endif()
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    if(BUILD_SHARED_LIBS)
        file(RELATIVE_PATH way ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
        set(origin $ORIGIN)
        if(APPLE)
            set(origin @loader_path)
        endif()
        set_target_properties(${target} PROPERTIES INSTALL_RPATH ${origin}/${way})
    endif()
endfunction()

set(installed ${libraries})
set(needs_and_versions "")
foreach(name IN LISTS libraries)
    _hangtime_set_rpath(hangtime_${name} ${CMAKE_INSTALL_FULL_LIBDIR})
    install(TARGETS hangtime_${name} EXPORT hangtime-${name}-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    get_target_property(needs hangtime_${name} HANGTIME_NEEDS)
    string(APPEND needs_and_versions "    set(needs_${name} \"${needs}\")\n")
    foreach(need IN LISTS needs)
        get_property(abi GLOBAL PROPERTY HANGTIME_ABI_${need})
        if(NOT need MATCHES "^hangtime::")
            string(APPEND needs_and_versions "    set(abi_${need} \"${abi}\")\n")
        endif()
    endforeach()
endforeach()

set(left_out "")
foreach(name config io paper box2d sdl imgui net tools)
    if(NOT name IN_LIST libraries)
        list(APPEND left_out REGEX "/include/hangtime/${name}$" EXCLUDE)
    endif()
endforeach()
if(NOT "c" IN_LIST libraries)
    list(APPEND left_out REGEX "/include/hangtime/hangtime\\.h$" EXCLUDE)
endif()
install(DIRECTORY include/hangtime TYPE INCLUDE ${left_out})
install(DIRECTORY src/shaders DESTINATION ${CMAKE_INSTALL_DATADIR}/hangtime)

if("c" IN_LIST libraries)
    install(FILES src/bindings/hangtime.lua src/bindings/Hangtime.cs
            DESTINATION ${CMAKE_INSTALL_DATADIR}/hangtime/bindings)
endif()

if(TARGET hangtime)
    _hangtime_set_rpath(hangtime ${CMAKE_INSTALL_FULL_BINDIR})
    install(TARGETS hangtime EXPORT hangtime-tool-targets)
    list(APPEND installed tool)
    string(APPEND needs_and_versions "    set(needs_tool \"\")\n")
endif()
if(TARGET hangtime-demo)
    _hangtime_set_rpath(hangtime-demo ${CMAKE_INSTALL_FULL_BINDIR})
    install(TARGETS hangtime-demo)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/demo/fonts
            DESTINATION ${CMAKE_INSTALL_DATADIR}/hangtime/assets)
    install(DIRECTORY assets DESTINATION ${CMAKE_INSTALL_DATADIR}/hangtime
            PATTERN *.recovered*.toml EXCLUDE)
elseif(TARGET hangtime::io)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/editors
            DESTINATION ${CMAKE_INSTALL_DATADIR}/hangtime/assets)
endif()

foreach(name IN LISTS installed)
    install(EXPORT hangtime-${name}-targets NAMESPACE hangtime:: DESTINATION ${cmake_folder})
endforeach()
# Not at the top of the build folder, where find_package would take it for an installed copy.
set(generated ${PROJECT_BINARY_DIR}/to-install)
configure_file(src/cmake/hangtime-config.cmake.in ${generated}/hangtime-config.cmake @ONLY)
write_basic_package_version_file(${generated}/hangtime-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/hangtime-config.cmake ${generated}/hangtime-config-version.cmake
              src/cmake/hangtime-packages.cmake src/cmake/hangtime-level-tests.cmake
        DESTINATION ${cmake_folder})

# CMAKE_INSTALL_DOCDIR may be a host's. Debian looks for the licence under the name `copyright`.
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/hangtime)
install(FILES LICENSE DESTINATION ${doc_folder} RENAME copyright)
if(PROJECT_IS_TOP_LEVEL)
    install(FILES README.md DESTINATION ${doc_folder})
    install(DIRECTORY docs DESTINATION ${doc_folder} FILES_MATCHING REGEX "\\.(md|png|gif|svg)$")
endif()
