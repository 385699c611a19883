if(TARGET hangtime::sdl)
    hangtime_test(sdl hangtime::sdl)
endif()
