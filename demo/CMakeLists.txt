add_subdirectory(examples)
if(box2d_VERSION VERSION_GREATER_EQUAL 3)
    message(STATUS "Hangtime: the demo is off. It needs Box2D 2.4, not ${box2d_VERSION}.")
    return()
endif()

foreach(package CLI11 fmt stb Threads)
    hangtime_require(${package})
endforeach()

# The simulation links no SDL or ImGui, so that tests can run it in process.
hangtime_sources(sources sim)
if(NOT TARGET hangtime::net)
    list(FILTER sources EXCLUDE REGEX "/remote_play\\.cpp$")
endif()
add_library(demo_sim STATIC ${sources})
hangtime_compile_options(demo_sim)
target_include_directories(demo_sim PUBLIC .)
target_link_libraries(demo_sim PUBLIC hangtime::box2d hangtime::io hangtime::paper
    hangtime_package::fmt $<TARGET_NAME_IF_EXISTS:hangtime::net>)
target_compile_definitions(demo_sim PUBLIC HANGTIME_DEMO_NETWORK=$<TARGET_EXISTS:hangtime::net>)

hangtime_sources(sources platform rooms view sound menus panels lessons workbench app)
if(EMSCRIPTEN)
    # The page stands in for the command line and the desktop.
    list(FILTER sources EXCLUDE REGEX "/(app/main|app/options|platform/host)\\.cpp$")
endif()
add_executable(hangtime-demo ${sources})
hangtime_compile_options(hangtime-demo)
hangtime_use_imgui_backend(hangtime-demo)
target_link_libraries(hangtime-demo PRIVATE
    demo_sim hangtime::imgui hangtime::sdl
    hangtime_package::CLI11 hangtime_package::stb hangtime_package::Threads)

set(fonts ${CMAKE_CURRENT_BINARY_DIR}/fonts)
hangtime_copy_fonts(${fonts} dejavu DejaVuSans.ttf DejaVuSans-Bold.ttf)
hangtime_copy_fonts(${fonts} quicksand Quicksand-Bold.ttf)
add_custom_command(TARGET hangtime-demo POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${fonts} $<TARGET_FILE_DIR:hangtime-demo>/fonts)

# The program holds no absolute path. Only in the build folder does a file lead it to the source.
file(GENERATE OUTPUT $<TARGET_FILE_DIR:hangtime-demo>/hangtime-demo.assets
     CONTENT ${PROJECT_SOURCE_DIR}/assets)
set(to_data ../share)
if(HANGTIME_INSTALL)
    file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
endif()
target_compile_definitions(hangtime-demo PRIVATE
    HANGTIME_INSTALLED_ASSETS="${to_data}/hangtime/assets" HANGTIME_VERSION="${PROJECT_VERSION}")
# Parsing options needs no speed, and CLI11 takes long to optimise.
set_source_files_properties(app/options.cpp PROPERTIES
    COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
if(EMSCRIPTEN)
    include(web/site.cmake)
endif()
