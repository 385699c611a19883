find_package(tomlplusplus REQUIRED)

hangtime_library(config .)
target_link_libraries(hangtime_config PUBLIC hangtime::core PRIVATE tomlplusplus::tomlplusplus)
