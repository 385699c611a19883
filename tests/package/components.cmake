include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(host ${configure} -S ${here}/host -B host -DCMAKE_PREFIX_PATH=${moved})

run(${host} -DASK=${VERSION})
expect("targets: core tool\n" "sought: hangtime\n" "variables: \n")
run(${host} -DASK=COMPONENTS,sdl)
expect("targets: core sdl tool\n" "sought: SDL2 hangtime\n" "variables: \n")
list(JOIN parts "," names)
run(${host} -DASK=COMPONENTS,${names})
expect("targets: core config io paper box2d sdl imgui tool\n" "variables: \n")

run_failing(${host} -DASK=2)
expect("compatible with requested version \"2\"")
run_failing(${host} -DASK=COMPONENTS,sound)
expect("hangtime::sound cannot be used: it is not among the parts that were installed: core, ")

list(APPEND host ${no_packages})
run_failing(${host} -DASK=COMPONENTS,sdl,box2d)
expect("hangtime::sdl cannot be used: SDL2 was not found" "box2d cannot be used: box2d 2 was not")
run(${host} -DASK=OPTIONAL_COMPONENTS,sdl)
expect("targets: core tool\n" "found: core tool\n")

# The host's own targets will do, unless the library was built for another version.
run(${host} -DASK=COMPONENTS,sdl,box2d -DOWN=SDL2,box2d -DHEADER=box2d/b2_world.h)
expect("targets: core box2d sdl tool\n")
run_failing(${host} -DASK=COMPONENTS,box2d -DOWN=box2d -DHEADER=box2d/base.h)
expect("it was built with box2d 2, but box2d is 3")
run_failing(${host} -DASK=COMPONENTS,imgui -DOWN=imgui,tomlplusplus::tomlplusplus -DHEADER=imgui.h)
expect("it was built with imgui 1\\.[0-9.]+, but imgui is 9\\.99")
