hangtime_library(imgui . PUBLIC hangtime::config imgui)

# A package whose own needs are missing is passed over for the next, so say which was taken.
hangtime_require(imgui)
message(STATUS "Hangtime: using Dear ImGui ${imgui_VERSION}")
