set(scratch ${BUILD}/package-test)
file(REMOVE_RECURSE ${scratch})
function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/prefix)
run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${scratch}/build -G ${GENERATOR}
    -DCMAKE_PREFIX_PATH=${scratch}/prefix -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS})
run(${CMAKE_COMMAND} --build ${scratch}/build)
run(${scratch}/build/game)

# Runs CTest in a folder with the given arguments, and looks for each of the patterns in its output.
function(expect_ctest folder arguments)
    execute_process(COMMAND ${CMAKE_CTEST_COMMAND} --test-dir ${scratch}/${folder} ${arguments}
                    OUTPUT_VARIABLE output ERROR_VARIABLE output)
    foreach(pattern IN LISTS ARGN)
        if(NOT output MATCHES "${pattern}")
            message(FATAL_ERROR "'${pattern}' is not in:\n${output}")
        endif()
    endforeach()
endfunction()
expect_ctest(build --output-on-failure "level.open.txt [. ]+Passed" "level.wall.txt [. *]+Failed"
    "no_route" "high.wall.txt [. ]+Passed" "cave.ldtk:Cave [. ]+Passed" "1 tests failed out of 4")
expect_ctest(build "-L;lofty" "0 tests failed out of 1")

# As a sub-project it is only configured, since building it all again takes minutes.
run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${scratch}/inside -G ${GENERATOR}
    -DSOURCE=${CMAKE_CURRENT_LIST_DIR}/../.. -DCMAKE_CXX_COMPILER=${COMPILER})
expect_ctest(inside "-N;-V" "inside/hangtime/[^\n]*hangtime" "level.open.txt" "Total Tests: 4")
