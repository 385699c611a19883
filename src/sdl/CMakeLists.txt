find_package(SDL2 REQUIRED)

hangtime_library(sdl .)
target_link_libraries(hangtime_sdl PUBLIC hangtime::core SDL2::SDL2)
