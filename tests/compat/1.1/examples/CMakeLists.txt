# The examples as they were released, built as a game would build them: warnings are no errors.
# Those that are still as in 1.0 are in its folder. `players` holds what plays the others.
set(unchanged ${CMAKE_CURRENT_SOURCE_DIR}/../../1.0/examples)

function(frozen_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
    add_executable(frozen_1_1_${name} ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(frozen_1_1_${name} PRIVATE ${arg_LINK})
    # C too, for the sake of a library that was built with a sanitizer.
    set_target_properties(frozen_1_1_${name} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()

function(frozen_prints claim pattern name)
    add_test(NAME Frozen.1.1.${claim} COMMAND frozen_1_1_${name} ${ARGN})
    set_tests_properties(Frozen.1.1.${claim} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}")
endfunction()

# Up for 0.4 s, and then 3 tiles down at 1.5 tiles/s, which it reaches within a tick or two.
frozen_program(glide glide.cpp LINK hangtime::core)
frozen_prints(TheGlideIsInTheMoveSheet "glide\n[^\n]*\n[^\n]*\n +air_time +2\\.4" glide)

# Three jumps of 96 pixels and a rebound of 176, as typed. The floor is at y = 928, the top at 288.
frozen_program(tower tower/gui.cpp tower/main.cpp ${unchanged}/tower/tower.cpp
    LINK hangtime::imgui hangtime::sdl)
target_include_directories(frozen_1_1_tower PRIVATE ${unchanged}/tower)
frozen_prints(TheTowerIsClimbedByTheHeightsTyped
    "rose 96 px\nrose 96 px\nrose 96 px\nrose 176 px\nat the top, 640 px up\n" tower --script)
set_tests_properties(Frozen.1.1.TheTowerIsClimbedByTheHeightsTyped PROPERTIES
    ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software")

frozen_program(vault vault/main.cpp LINK hangtime::io)
frozen_prints(EveryToolTakesTheVault
    "^played: won\nthe peer: won\nplayed back: won\nrewound: not won\nloaded: won\n" vault)

# There is a wall behind the door, so only the game's own rule leads past it.
frozen_program(own_tool own_tool.cpp LINK hangtime::tools)
frozen_prints(AGamesOwnToolPlaysItsOwnRules ",1,goal," own_tool
    sim ${CMAKE_CURRENT_SOURCE_DIR}/players/door.txt --input ${CMAKE_CURRENT_SOURCE_DIR}/players/door.input)

if(TARGET PkgConfig::HANGTIME_GLES)
    frozen_program(crowd crowd/main.cpp LINK hangtime::io hangtime::sdl PkgConfig::HANGTIME_GLES)
    target_compile_definitions(frozen_1_1_crowd PRIVATE
        FOX_FILE="${CMAKE_CURRENT_SOURCE_DIR}/crowd/hero.json" SHADER_FOLDER="${shader_folder}")
endif()

if(TARGET hangtime::c)
    enable_language(C)
    set(CMAKE_C_STANDARD 99)

    # From a floor at 1, the height typed is 3.5.
    frozen_program(first_jump_c first_jump.c LINK hangtime::c)
    frozen_prints(TheFirstJumpInCRisesAsTypedAndLands "y = 4\\.50.*y = 1\\.00\n$" first_jump_c)

    frozen_program(own_game_c own_game.c LINK hangtime::c)
    frozen_prints(AChecksRouteInCGlidesToTheGoal
        "^goals: 1, jumps: [1-9], shapes drawn: [1-9][0-9]+\n$" own_game_c)
endif()

# A pattern to pass by makes CTest ignore the exit status.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
