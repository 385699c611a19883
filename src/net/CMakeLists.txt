hangtime_library(net . PUBLIC hangtime::core PRIVATE enet)
