# What CPack makes of the install: a .tar.gz, a .zip and, where dpkg is, a .deb.

set(CPACK_GENERATOR TGZ ZIP)
# Not dpkg-shlibdeps, which packing also needs: that may be installed after this is configured.
find_program(HANGTIME_DPKG dpkg-deb)
mark_as_advanced(HANGTIME_DPKG)
if(HANGTIME_DPKG AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_VENDOR Hangtime)
set(CPACK_PACKAGE_CONTACT Hangtime)
set(CPACK_PACKAGE_DESCRIPTION "A C++20 library for the movement, camera and effects of a platformer,
with a tool that checks levels and a demo to tune them in.")
string(TOLOWER hangtime-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
string(REGEX REPLACE "[][+*?.()^$|]" "\\\\\\0" build_folders
       "${PROJECT_SOURCE_DIR}/build/;${PROJECT_BINARY_DIR}/")
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" ${build_folders})
# Whatever the umask of the one who packs.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# The programs run without these; a game that links the parts needs them.
set(debian_tomlplusplus libtomlplusplus-dev)
set(debian_pugixml libpugixml-dev)
set(debian_ZLIB zlib1g-dev)
set(debian_zstd libzstd-dev)
set(debian_polyclipping libpolyclipping-dev)
set(debian_box2d libbox2d-dev)
set(debian_SDL2 libsdl2-dev)
set(debian_imgui libimgui-dev)
set(debian_enet libenet-dev)
set(debian_fmt libfmt-dev)
set(suggested "")
foreach(name IN LISTS libraries)
    get_target_property(needs hangtime_${name} HANGTIME_NEEDS)
    foreach(need IN LISTS needs)
        list(APPEND suggested ${debian_${need}})
    endforeach()
endforeach()
list(REMOVE_DUPLICATES suggested)
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

include(CPack)
