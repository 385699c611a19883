include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

run(${configure} -S ${here}/host -B host -DSOURCE=${SOURCE})
expect("targets: core\n" "sought: \n" "variables: \n")

run(${configure} -S ${here}/game -B game -DSOURCE=${SOURCE} ${in_one_file} ${no_packages})
run(${build} game)
run(${scratch}/game/core)
run(${scratch}/game/launcher)

run(${CMAKE_COMMAND} --install game --prefix prefix)
list_files(${scratch}/prefix)
expect("^\n\n$")
