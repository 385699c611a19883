include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

list(JOIN parts "," names)
run(${configure} -S ${here}/game -B game -DCMAKE_PREFIX_PATH=${moved} -DPARTS=${names},tool)
run(${build} game)
foreach(program core ${parts} launcher)
    run(${scratch}/game/${program})
endforeach()

run_failing(${CMAKE_CTEST_COMMAND} --test-dir game --output-on-failure)
expect("level.open.txt [. ]+Passed" "level.wall.txt [. *]+Failed" no_route
       "high.wall.txt [. ]+Passed" "cave.ldtk:Cave [. ]+Passed" "1 tests failed out of 4")
run(${CMAKE_CTEST_COMMAND} --test-dir game -L lofty)
expect("0 tests failed out of 1")
