hangtime_test(player hangtime::io)
# It runs for longer than it compiles.
set_target_properties(test_player PROPERTIES HANGTIME_OPTIMISED ON)
