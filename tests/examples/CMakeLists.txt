# Runs each program of demo/examples, and checks what it prints.

add_test(NAME Examples.TheFirstJumpLands COMMAND example_first_jump)
set_tests_properties(Examples.TheFirstJumpLands PROPERTIES PASS_REGULAR_EXPRESSION "y = 4\\.4.*thud")

add_test(NAME Examples.TheGlideIsInTheMoveSheet COMMAND example_glide)
# Up for 0.4 s, and then 3 tiles down at 1.5 tiles/s, which it reaches within a tick or two.
set_tests_properties(Examples.TheGlideIsInTheMoveSheet PROPERTIES
    PASS_REGULAR_EXPRESSION "glide\n[^\n]*\n[^\n]*\n +air_time +2\\.4")

add_test(NAME Examples.RollbackPeersAgree COMMAND example_rollback)
set_tests_properties(Examples.RollbackPeersAgree PROPERTIES PASS_REGULAR_EXPRESSION
    "^peer 1 hears a jump\npeer 0 hears a jump\n(peer .: player . is home\n)+the hashes agree")

add_test(NAME Examples.AShakeAloneStaysWithinItsPixelsAndEnds COMMAND example_shake_alone)
# At most the 12 pixels typed. A trauma of 1 that drains at 2 a second lasts 32 frames of 1/64 s.
set_tests_properties(Examples.AShakeAloneStaysWithinItsPixelsAndEnds PROPERTIES
    PASS_REGULAR_EXPRESSION "^shook up to ([1-9]|1[0-2]) px for 32 frames, and rests at 320, 180\n")

add_test(NAME Examples.TheTowerIsClimbedByTheHeightsTyped COMMAND example_tower --script)
# Three jumps of 96 pixels and a rebound of 176, as typed. The floor is at y = 928, the top at 288.
set_tests_properties(Examples.TheTowerIsClimbedByTheHeightsTyped PROPERTIES
    ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software"
    PASS_REGULAR_EXPRESSION
        "rose 96 px\nrose 96 px\nrose 96 px\nrose 176 px\nat the top, 640 px up\n")

# 300 N on 200 kg.
add_test(NAME Examples.ACrateInBox2dGainsForceOverMass COMMAND example_box2d)
set_tests_properties(Examples.ACrateInBox2dGainsForceOverMass PROPERTIES
    PASS_REGULAR_EXPRESSION "^the crate gains 1\\.5 m/s each second")

add_test(NAME Examples.EveryToolTakesTheVault COMMAND example_vault)
set_tests_properties(Examples.EveryToolTakesTheVault PROPERTIES PASS_REGULAR_EXPRESSION
    "^played: won\nthe peer: won\nplayed back: won\nrewound: not won\nloaded: won\n")
hangtime_test(examples hangtime::io)
target_include_directories(test_examples PRIVATE ${PROJECT_SOURCE_DIR}/demo/examples)

# A pattern to pass by makes CTest ignore the exit status.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
