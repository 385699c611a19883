include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

# Stands in for the download, so that this needs no network.
file(WRITE ${scratch}/toml/LICENSE "The stand-in's terms")
file(MAKE_DIRECTORY ${scratch}/toml/include)
set(host ${configure} -S ${here}/host -B host -DSOURCE=${SOURCE} -DHANGTIME_CONFIG=ON
    -DFETCHCONTENT_SOURCE_DIR_TOMLPLUSPLUS=${scratch}/toml)
set(missing -DCMAKE_DISABLE_FIND_PACKAGE_tomlplusplus=ON)
set(installed -DCMAKE_DISABLE_FIND_PACKAGE_tomlplusplus=OFF)

run_failing(${host} ${missing})
expect("tomlplusplus was not found" "set HANGTIME_FETCH")

run(${host} ${installed} -DHANGTIME_FETCH=ON)
expect("targets: core config\n" "sought: [^\n]*tomlplusplus")
expect_no("Hangtime builds")

run(${host} ${missing} -DHANGTIME_FETCH=ON)
expect("targets: core config\n" "Hangtime builds tomlplusplus from")
file(READ ${scratch}/host/hangtime/licences/tomlplusplus.txt output)
expect("The stand-in's terms")
