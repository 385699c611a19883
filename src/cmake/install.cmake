# Installs the libraries that were built, so that find_package(hangtime) finds them.
include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY HANGTIME_LIBRARIES)
set(destination ${CMAKE_INSTALL_LIBDIR}/cmake/hangtime)
foreach(name IN LISTS libraries)
    install(TARGETS hangtime_${name} EXPORT hangtime-${name}-targets)
    install(EXPORT hangtime-${name}-targets NAMESPACE hangtime:: DESTINATION ${destination})
endforeach()
install(DIRECTORY include/hangtime TYPE INCLUDE)
if(TARGET hangtime)
    install(TARGETS hangtime EXPORT hangtime-tool-targets)
    install(EXPORT hangtime-tool-targets NAMESPACE hangtime:: DESTINATION ${destination})
endif()

write_basic_package_version_file(hangtime-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES src/cmake/hangtime-config.cmake src/cmake/hangtime-level-tests.cmake
              ${PROJECT_BINARY_DIR}/hangtime-config-version.cmake
        DESTINATION ${destination})
