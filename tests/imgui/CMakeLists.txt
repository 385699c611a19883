hangtime_test(imgui hangtime::imgui)
