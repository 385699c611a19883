# A user's project. It takes Hangtime from the folder SOURCE, from the git URL, or else from an
# install, of which it asks for the PARTS, joined with commas.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
string(REPLACE "," ";" parts "core,${PARTS}")

if(SOURCE)
    add_subdirectory(${SOURCE} hangtime)
elseif(URL)
    include(FetchContent)
    FetchContent_Declare(hangtime GIT_REPOSITORY ${URL} GIT_TAG release)
    FetchContent_MakeAvailable(hangtime)
else()
    find_package(hangtime 1.0 REQUIRED COMPONENTS ${parts})
endif()

# Each links one part, which must bring all that it needs.
list(REMOVE_ITEM parts tool "")
foreach(part IN LISTS parts)
    add_executable(${part}_user parts/${part}.cpp)
    target_link_libraries(${part}_user PRIVATE hangtime::${part})
    set_target_properties(${part}_user PROPERTIES OUTPUT_NAME ${part})
endforeach()
set_source_files_properties(parts/core.cpp PROPERTIES COMPILE_OPTIONS -O2)

add_library(plug_in SHARED plug_in.cpp)
target_link_libraries(plug_in PRIVATE hangtime::core)
add_executable(launcher launcher.cpp)
target_link_libraries(launcher PRIVATE plug_in hangtime::core)

if(TARGET hangtime::tool)
    # The wall is 3 tiles high.
    enable_testing()
    hangtime_add_level_tests(LEVELS open.txt wall.txt TUNING low.toml)
    hangtime_add_level_tests(LEVELS wall.txt PREFIX high. LABELS lofty OPTIONS --set jump.height=4)
    hangtime_add_level_tests(LEVELS ../../cli/levels/cave.ldtk NAMES Cave OPTIONS --goal 0.5,1)
endif()
