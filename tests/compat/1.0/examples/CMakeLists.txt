# The examples as they were released, built as a game would build them: warnings are no errors.
foreach(name first_jump glide rollback shake_alone box2d)
    add_executable(frozen_${name} ${name}.cpp)
    target_link_libraries(frozen_${name} PRIVATE hangtime::core)
endforeach()
target_link_libraries(frozen_box2d PRIVATE hangtime::box2d)
add_executable(frozen_tower tower/gui.cpp tower/main.cpp tower/tower.cpp)
target_link_libraries(frozen_tower PRIVATE hangtime::imgui hangtime::sdl)

add_test(NAME Frozen.TheFirstJumpLands COMMAND frozen_first_jump)
set_tests_properties(Frozen.TheFirstJumpLands PROPERTIES PASS_REGULAR_EXPRESSION "y = 4\\.4.*thud")

add_test(NAME Frozen.TheGlideIsInTheMoveSheet COMMAND frozen_glide)
# Up for 0.4 s, and then 3 tiles down at 1.5 tiles/s, which it reaches within a tick or two.
set_tests_properties(Frozen.TheGlideIsInTheMoveSheet PROPERTIES
    PASS_REGULAR_EXPRESSION "glide\n[^\n]*\n[^\n]*\n +air_time +2\\.4")

add_test(NAME Frozen.RollbackPeersAgree COMMAND frozen_rollback)
set_tests_properties(Frozen.RollbackPeersAgree PROPERTIES PASS_REGULAR_EXPRESSION
    "^peer 1 hears a jump\npeer 0 hears a jump\n(peer .: player . is home\n)+the hashes agree")

add_test(NAME Frozen.AShakeAloneStaysWithinItsPixelsAndEnds COMMAND frozen_shake_alone)
# At most the 12 pixels typed. A trauma of 1 that drains at 2 a second lasts 32 frames of 1/64 s.
set_tests_properties(Frozen.AShakeAloneStaysWithinItsPixelsAndEnds PROPERTIES
    PASS_REGULAR_EXPRESSION "^shook up to ([1-9]|1[0-2]) px for 32 frames, and rests at 320, 180\n")

add_test(NAME Frozen.TheTowerIsClimbedByTheHeightsTyped COMMAND frozen_tower --script)
# Three jumps of 96 pixels and a rebound of 176, as typed. The floor is at y = 928, the top at 288.
set_tests_properties(Frozen.TheTowerIsClimbedByTheHeightsTyped PROPERTIES
    ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software"
    PASS_REGULAR_EXPRESSION
        "rose 96 px\nrose 96 px\nrose 96 px\nrose 176 px\nat the top, 640 px up\n")

# 300 N on 200 kg.
add_test(NAME Frozen.ACrateInBox2dGainsForceOverMass COMMAND frozen_box2d)
set_tests_properties(Frozen.ACrateInBox2dGainsForceOverMass PROPERTIES
    PASS_REGULAR_EXPRESSION "^the crate gains 1\\.5 m/s each second")

# A pattern to pass by makes CTest ignore the exit status.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
