hangtime_library(sdl . PUBLIC hangtime::core SDL2)
