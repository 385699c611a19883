# Installs hangtime-PART.pc for each part. An install is either static or shared, so a file lists
# all that its kind needs, and `pkg-config --libs` is right without `--static`.

function(_hangtime_install_pc name)
    file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX}/.)
    string(REGEX REPLACE "/\\.?$" "" to_prefix ${to_prefix})
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
    file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

    set(requires "")
    set(more_libraries "")
    get_target_property(needs hangtime_${name} HANGTIME_NEEDS)
    foreach(need IN LISTS needs)
        get_property(found GLOBAL PROPERTY HANGTIME_FOUND_${need})
        if(need MATCHES "^hangtime::(.+)")
            list(APPEND requires "hangtime-${CMAKE_MATCH_1} = ${PROJECT_VERSION}")
        elseif(need MATCHES "^(box2d|imgui)$" AND NOT found MATCHES "^PkgConfig::")
            # Their makers ship no .pc file, and the system's may be of another version.
            string(APPEND more_libraries " -l${need}")
        elseif(need STREQUAL "zstd")
            list(APPEND requires libzstd)
        else()
            string(TOLOWER ${need} module)
            list(APPEND requires ${module})
        endif()
    endforeach()
    list(JOIN requires ", " requires)

    configure_file(src/cmake/hangtime.pc.in ${generated}/hangtime-${name}.pc @ONLY)
    install(FILES ${generated}/hangtime-${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

foreach(name IN LISTS libraries)
    _hangtime_install_pc(${name})
endforeach()
