include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

set(host ${configure} -S ${here}/host -B host -DSOURCE=${SOURCE} ${no_packages}
    -DHANGTIME_SDL=ON -DHANGTIME_BOX2D=ON -DHANGTIME_IMGUI=ON -DHEADER=box2d/b2_world.h)
set(toml tomlplusplus::tomlplusplus)

# Each part must be compiled with the definition that the host's target carries.
function(expect_targets sdl box2d imgui)
    run(${host} -DOWN=${toml},${sdl},${box2d},${imgui} ${ARGN})
    set(output "${output}" PARENT_SCOPE)
    foreach(part sdl box2d imgui)
        file(READ ${scratch}/host/${part}.txt output)
        string(MAKE_C_IDENTIFIER FROM_${${part}} definition)
        string(REPLACE ";" " " output "${output}")
        expect("${definition} ")
    endforeach()
endfunction()

expect_targets(SDL2::SDL2 box2d::box2d imgui::imgui)
expect_targets(SDL2 box2d imgui -DHANGTIME_INSTALL=ON)
expect_targets(SDL2::SDL2-static box2d imgui -DBUILD_SHARED_LIBS=ON)
# A shared part would hold a second copy of the host's static library.
expect("core=SHARED_LIBRARY" "box2d=STATIC_LIBRARY sdl=STATIC_LIBRARY imgui=STATIC_LIBRARY")
expect_targets(window physics panels
    -DHANGTIME_SDL_TARGET=window -DHANGTIME_BOX2D_TARGET=physics -DHANGTIME_IMGUI_TARGET=panels)

run_failing(${host} -DHANGTIME_IMGUI_TARGET=pannels)
expect("HANGTIME_IMGUI_TARGET is 'pannels', but no library of that name is defined")
run_failing(${host} -DHANGTIME_IMGUI_TARGET=)
expect("imgui was not found" "name a target of your own in HANGTIME_IMGUI_TARGET")
