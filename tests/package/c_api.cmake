include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(program ${here}/game/parts/c.c)
file(WRITE ${scratch}/source/CMakeLists.txt "
    cmake_minimum_required(VERSION 3.21)
    project(game C)
    find_package(hangtime ${VERSION} REQUIRED COMPONENTS c)
    add_executable(game \"${program}\")
    target_link_libraries(game PRIVATE hangtime::c)
")
run(${configure} -S source -B game -DCMAKE_PREFIX_PATH=${moved} ${no_packages})
run(${build} game)
run(${scratch}/game/game)

run(${CMAKE_COMMAND} -E env PKG_CONFIG_LIBDIR=${moved}/${LIBDIR}/pkgconfig
    pkg-config --cflags --libs "hangtime-c = ${VERSION}")
separate_arguments(flags UNIX_COMMAND "${output}")
run(cc -std=c99 ${program} ${flags} -o plain)
run(${CMAKE_COMMAND} -E env LD_LIBRARY_PATH=${moved}/${LIBDIR} ${scratch}/plain)
