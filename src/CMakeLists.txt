hangtime_library(core base time input motion juice anim world character props stage things
    analysis)
# See base/inlining.hpp.
file(GLOB tick_sources CONFIGURE_DEPENDS motion/*.cpp world/*.cpp character/*.cpp base/geometry.cpp)
set_source_files_properties(${tick_sources} PROPERTIES UNITY_GROUP tick)
if(CMAKE_UNITY_BUILD)
    foreach(folder base time input juice stage things analysis analysis/search analysis/difficulty anim props
                   analysis/progress analysis/playtest analysis/requirements character/moves)
        file(GLOB sources ${folder}/*.cpp)
        list(REMOVE_ITEM sources ${tick_sources})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endif()
if(NOT CMAKE_UNITY_BUILD_BATCH_SIZE STREQUAL 0)
    set_target_properties(hangtime_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endif()
# A game's own moves are part of the simulation, so whatever links the core rounds as it does.
set(wanted $<NOT:$<BOOL:$<TARGET_PROPERTY:HANGTIME_KEEP_FLOAT_FLAGS>>>)
if(NOT MSVC)
    # Even with contraction off, g++ fuses multiply and add in code that it inlines into a game at
    # link time, and when it packs a rotation into vector instructions.
    target_compile_options(hangtime_core PRIVATE -fno-math-errno -fno-lto
        $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
    target_compile_options(hangtime_core INTERFACE
        $<$<AND:${wanted},$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>>:-ffp-contract=off>
        $<$<AND:${wanted},$<COMPILE_LANG_AND_ID:CXX,GNU>>:-fno-tree-slp-vectorize>)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    target_compile_options(hangtime_core INTERFACE
        $<$<AND:${wanted},$<COMPILE_LANG_AND_ID:CXX,Clang>>:/clang:-ffp-contract=off>)
endif()
# The macros of base/hash.hpp need a preprocessor that follows the standard.
target_compile_options(hangtime_core PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/Zc:preprocessor>)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15)
    # With this one check of UBSan's, it cannot assemble a coroutine that is inline or a template.
    target_compile_options(hangtime_core PRIVATE -fno-sanitize=function)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # Left alone, g++ clears small structs with a slow string instruction.
    target_compile_options(hangtime_core PRIVATE
        $<$<NOT:$<CONFIG:Debug>>:-mstringop-strategy=libcall>)
endif()

foreach(part config io paper box2d sdl imgui net c)
    string(TOUPPER ${part} option)
    if(HANGTIME_${option})
        add_subdirectory(${part})
    endif()
endforeach()
