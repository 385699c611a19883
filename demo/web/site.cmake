# Links the demo for a browser, and gathers the site in the build folder's `site`.
target_sources(hangtime-demo PRIVATE web/entry.cpp web/page.cpp)
set_target_properties(hangtime-demo PROPERTIES SUFFIX .js)
# These do little in a frame. So they are built a fifth smaller, which is also quicker.
foreach(part config io imgui fetched_fmt fetched_pugixml)
    target_compile_options(hangtime_${part} PRIVATE -Oz)
endforeach()
# With no GPU these two touch every pixel of every frame.
set_source_files_properties(platform/renderer.cpp web/page.cpp PROPERTIES
    COMPILE_OPTIONS "-O2;-msimd128")

# The assets go inside the program, so that there is one download, and one that hosts compress.
# Above -O1 the link runs wasm-opt, and the one that conda-forge brings is too old for it.
target_link_options(hangtime-demo PRIVATE -O1
    "SHELL:--embed-file \"${PROJECT_SOURCE_DIR}/assets@/assets\""
    "SHELL:--embed-file \"${fonts}@/fonts\""
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sEXPORTED_RUNTIME_METHODS=FS,ccall
    -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=32MB -sSTACK_SIZE=8MB --no-entry
    -Wl,--strip-debug,--compress-relocations)
file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*)
set_property(TARGET hangtime-demo PROPERTY LINK_DEPENDS ${assets})

add_custom_target(site ALL VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE_DIR:hangtime-demo>/hangtime-demo
            -DFONTS=${fonts} -DSITE=${PROJECT_BINARY_DIR}/site
            -P ${CMAKE_CURRENT_LIST_DIR}/gather.cmake)
add_dependencies(site hangtime-demo)
