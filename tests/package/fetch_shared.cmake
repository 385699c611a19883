include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

# Made from the files as they are, since a source archive has no repository.
set(ENV{GIT_CONFIG_GLOBAL} /dev/null)
foreach(name GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE)
    unset(ENV{${name}})
endforeach()
foreach(name CMakeLists.txt LICENSE include src)
    file(COPY ${SOURCE}/${name} DESTINATION ${scratch}/repository)
endforeach()
set(git git -C repository -c user.name=Hangtime -c user.email=)
run(${git} init)
run(${git} add .)
run(${git} commit --message Release)
run(${git} tag release)

run(${configure} -S ${here}/game -B game -DURL=file://${scratch}/repository ${no_packages}
    -DBUILD_SHARED_LIBS=ON -DHANGTIME_INSTALL=ON -DCMAKE_INSTALL_LIBDIR=${LIBDIR}
    ${in_one_file})
run(${build} game)
run(${scratch}/game/core)
run(${scratch}/game/launcher)

run(${CMAKE_COMMAND} --install game --prefix first)
file(RENAME ${scratch}/first ${scratch}/prefix)
file(REMOVE_RECURSE ${scratch}/game ${scratch}/repository)
list_files(${scratch}/prefix)
expect("\ninclude/hangtime/hangtime.hpp\n")
list(JOIN parts "|" others)
expect_no("hangtime[/_-](${others})(\n|\\.pc|\\.so|-targets)")

set(library prefix/${LIBDIR}/libhangtime_core.so)
string(REGEX MATCH "^[0-9]+\\.[0-9]+" series ${VERSION})
run(readelf --dynamic ${library})
expect("soname: .libhangtime_core.so.${series}.\n")
# A Windows DLL exports functions without being told, but not variables.
run(nm --dynamic --defined-only --demangle ${library})
expect(" T hangtime::")
expect_no(" [BDR] hangtime::[^\n]*" "NearbySurfaces|hangtime::moves::|::search::")

run(${configure} -S ${here}/game -B user -DCMAKE_PREFIX_PATH=${scratch}/prefix ${no_packages})
run(${build} user --target core_user)
run(${scratch}/user/core)
use_pkg_config(${scratch}/prefix core)
