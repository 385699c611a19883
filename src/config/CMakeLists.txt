hangtime_library(config . PUBLIC hangtime::core PRIVATE tomlplusplus)
