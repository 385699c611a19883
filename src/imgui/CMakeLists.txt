# A game that builds its own Dear ImGui names that target here.
set(HANGTIME_IMGUI_TARGET "" CACHE STRING "Dear ImGui's target; if empty, pkg-config finds it")
set(dear_imgui ${HANGTIME_IMGUI_TARGET})
if(NOT dear_imgui)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
    set(dear_imgui PkgConfig::imgui)
endif()

hangtime_library(imgui .)
target_link_libraries(hangtime_imgui PUBLIC hangtime::config ${dear_imgui})
