include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/first)
file(RENAME ${scratch}/first ${moved})

file(GLOB texts ${moved}/${LIBDIR}/cmake/hangtime/* ${moved}/${LIBDIR}/pkgconfig/*)
foreach(text IN LISTS texts)
    file(READ ${text} output)
    string(REPLACE ${SOURCE} THE_SOURCE output "${output}")
    string(REPLACE ${BUILD} THE_BUILD output "${output}")
    expect_no(THE_SOURCE THE_BUILD /usr/local)
endforeach()
run(${moved}/bin/hangtime --version)
expect(${VERSION})
