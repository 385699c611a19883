hangtime_library(io .)
target_link_libraries(hangtime_io PUBLIC hangtime::core PRIVATE hangtime::config)
