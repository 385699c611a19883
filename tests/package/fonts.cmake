include(${CMAKE_CURRENT_LIST_DIR}/support.cmake)

file(COPY ${moved}/ DESTINATION ${scratch}/prefix PATTERN *.a EXCLUDE PATTERN include EXCLUDE)
set(demo ${scratch}/prefix/bin/hangtime-demo ${off_screen} --room playground --screenshot)
run(${demo} first.png)
run(${demo} second.png)
run(${CMAKE_COMMAND} -E compare_files first.png second.png)

set(fonts ${scratch}/prefix/share/hangtime/assets/fonts)
file(COPY_FILE ${fonts}/DejaVuSans-Bold.ttf ${fonts}/DejaVuSans.ttf)
run(${demo} bold.png)
run_failing(${CMAKE_COMMAND} -E compare_files first.png bold.png)
