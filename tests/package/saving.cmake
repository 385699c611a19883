include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

file(WRITE ${scratch}/save.actions "2 set jump.height 4.25\n3 save_tuning\n")
file(WRITE ${scratch}/jump.input "5\n60 jump\n")
file(WRITE ${scratch}/floor.txt ".P..\n####\n")

# Saves an edit, which the next run must have, while the shipped file stays as it is.
function(expect_own_copy demo shipped)
    file(REMOVE_RECURSE ${scratch}/user)
    run(${demo} ${off_screen} --user-folder user --actions save.actions)
    run(${CMAKE_COMMAND} -E compare_files ${shipped} ${SOURCE}/assets/tuning.toml)
    run(${demo} floor.txt --frames 90 --size 800x480 --user-folder user --input jump.input --log)
    expect("flight [0-9]+ [^ ]+ 4\\.2[45]")
endfunction()

expect_own_copy(${moved}/bin/hangtime-demo ${moved}/share/hangtime/assets/tuning.toml)

# Assets beside the program are edited where they are, unless they are read-only.
file(COPY ${moved}/bin ${moved}/${LIBDIR} DESTINATION ${scratch} FILES_MATCHING
     PATTERN hangtime-demo PATTERN *.so*)
file(COPY ${SOURCE}/assets DESTINATION ${scratch}/bin NO_SOURCE_PERMISSIONS)
set(tuning ${scratch}/bin/assets/tuning.toml)
file(CHMOD ${tuning} PERMISSIONS OWNER_READ)
expect_own_copy(${scratch}/bin/hangtime-demo ${tuning})
file(CHMOD ${tuning} PERMISSIONS OWNER_READ OWNER_WRITE)
run(${scratch}/bin/hangtime-demo ${off_screen} --user-folder user --actions save.actions)
file(READ ${tuning} output)
expect("\nheight = 4\\.25")

# A working folder that is gone stands for one that cannot be written in, which root never meets.
file(WRITE ${scratch}/record.actions "3 save_recording\n")
run(sh -c "mkdir gone && cd gone && rmdir ../gone && exec \"$@\"" sh ${moved}/bin/hangtime-demo
    ${off_screen} --user-folder ${scratch}/user --actions ${scratch}/record.actions)
run(${moved}/bin/hangtime replay user/run-1.replay)
