# What the tool and the demo need to be at home on Windows, and the zip that holds them.

foreach(program hangtime hangtime-demo)
    if(NOT TARGET ${program})
        continue()
    endif()
    # The manifest makes arguments, and all other 8-bit text, UTF-8.
    set(manifest ${CMAKE_CURRENT_LIST_DIR}/windows.manifest)
    if(MSVC)
        target_sources(${program} PRIVATE ${manifest})
    else()
        set(script ${PROJECT_BINARY_DIR}/manifest.rc)
        file(CONFIGURE OUTPUT ${script} CONTENT "#pragma code_page(65001)\n1 24 \"${manifest}\"\n")
        target_sources(${program} PRIVATE ${script})
    endif()
endforeach()

if(TARGET hangtime)
    # No shell there expands levels/*.tmx, but the C library can.
    target_link_options(hangtime PRIVATE $<IF:$<BOOL:${MSVC}>,setargv.obj,-l:CRT_glob.o>)
endif()
if(NOT TARGET hangtime-demo)
    return()
endif()

# A double click opens no console. See demo/platform/console.hpp.
set_target_properties(hangtime-demo PROPERTIES WIN32_EXECUTABLE ON)
target_link_options(hangtime-demo PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)

if(HANGTIME_RUNTIME_LICENCE)
    hangtime_keep_licence(runtime ${HANGTIME_RUNTIME_LICENCE})
endif()
set(name hangtime-${PROJECT_VERSION}-windows)
set(folder ${PROJECT_BINARY_DIR}/${name})
set(run COMMAND ${CMAKE_COMMAND} -E)
add_custom_target(hangtime-zip VERBATIM WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    ${run} rm -rf ${folder}
    ${run} copy_directory ${PROJECT_SOURCE_DIR}/assets ${folder}/assets
    ${run} copy_directory ${PROJECT_BINARY_DIR}/demo/fonts ${folder}/assets/fonts
    ${run} copy_directory ${PROJECT_SOURCE_DIR}/docs ${folder}/docs
    ${run} copy_directory ${PROJECT_BINARY_DIR}/licences ${folder}/licences
    ${run} copy ${PROJECT_SOURCE_DIR}/LICENSE ${folder}/licences/hangtime.txt
    ${run} copy $<TARGET_FILE:hangtime> $<TARGET_FILE:hangtime-demo> ${PROJECT_SOURCE_DIR}/README.md ${folder}
    ${run} tar cf ${name}.zip --format=zip ${name}
    ${run} rm -r ${folder})
