hangtime_library(imgui . PUBLIC hangtime::config imgui)
