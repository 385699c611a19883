include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(host ${configure} -S ${here}/host -B host -DSOURCE=${SOURCE})
run(${host} -DHANGTIME_IMGUI=ON)
expect("targets: core config imgui\n")
run(${host} -DHANGTIME_IMGUI=OFF -DHANGTIME_PAPER=ON)
expect("targets: core config paper\n")

run(${configure} -S ${here}/game -B game -DSOURCE=${SOURCE} -DHANGTIME_TOOL=ON)
run(${CMAKE_CTEST_COMMAND} --test-dir game -N -V)
expect("game/hangtime/[^\n]*hangtime" "level.open.txt" "Total Tests: 4")

run_failing(${configure} -S ${SOURCE} -B top -DHANGTIME_SDL=OFF)
expect("HANGTIME_PROGRAMS needs HANGTIME_SDL, which is OFF")
run(${configure} -S ${SOURCE} -B core -DHANGTIME_ALL=OFF ${no_packages})
