hangtime_library(core base time input motion juice world character stage analysis)
# See base/inlining.hpp.
file(GLOB tick_sources CONFIGURE_DEPENDS motion/*.cpp world/*.cpp character/*.cpp base/vec2.cpp)
set_source_files_properties(${tick_sources} PROPERTIES UNITY_GROUP tick)
if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(hangtime_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endif()
if(NOT MSVC)
    target_compile_options(hangtime_core PRIVATE -fno-math-errno)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # Left alone, g++ clears small structs with a slow string instruction, and reads vectors in one
    # piece just after writing them in two, which stalls.
    target_compile_options(hangtime_core PRIVATE
        "$<$<NOT:$<CONFIG:Debug>>:-mstringop-strategy=libcall;-fno-tree-slp-vectorize>")
endif()

foreach(part config io box2d sdl imgui)
    string(TOUPPER ${part} option)
    if(HANGTIME_${option})
        add_subdirectory(${part})
    endif()
endforeach()
