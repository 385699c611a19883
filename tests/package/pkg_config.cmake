include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

foreach(part core ${parts})
    use_pkg_config(${moved} ${part})
endforeach()
