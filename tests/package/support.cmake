# What the scripts share. Each starts with an empty folder of its own, `scratch`.
cmake_minimum_required(VERSION 3.21)

cmake_path(GET CMAKE_SCRIPT_MODE_FILE STEM script)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(scratch ${BUILD}/package-tests/${script})
set(moved "${BUILD}/package-tests/install/moved prefix")
set(parts config io paper box2d sdl imgui net tools)
file(REMOVE_RECURSE ${scratch})
file(MAKE_DIRECTORY ${scratch})

# Runs a command in `scratch`, and sets `status` and `output`.
function(attempt)
    execute_process(COMMAND ${ARGV} WORKING_DIRECTORY ${scratch}
                    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
    set(status "${status}" PARENT_SCOPE)
    set(output "${output}" PARENT_SCOPE)
endfunction()

# The same for a command that must succeed.
function(run)
    attempt(${ARGV})
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "${ARGV} gave ${status}:\n${output}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

# The same for one that must fail. CMake wraps its messages, so white space becomes one space.
function(run_failing)
    attempt(${ARGV})
    if(status EQUAL 0)
        message(FATAL_ERROR "${ARGV} should have failed:\n${output}")
    endif()
    string(REGEX REPLACE "[ \n]+" " " output "${output}")
    set(output "${output}" PARENT_SCOPE)
endfunction()

# `output` must match each pattern.
function(expect)
    foreach(pattern IN LISTS ARGV)
        if(NOT output MATCHES "${pattern}")
            message(FATAL_ERROR "'${pattern}' is not in:\n${output}")
        endif()
    endforeach()
endfunction()

# `output` must match none.
function(expect_no)
    foreach(pattern IN LISTS ARGV)
        if(output MATCHES "${pattern}")
            message(FATAL_ERROR "'${CMAKE_MATCH_0}' should not be in:\n${output}")
        endif()
    endforeach()
endfunction()

# Sets `output` to the files and folders under a folder, one to a line.
function(list_files folder)
    file(GLOB_RECURSE files LIST_DIRECTORIES true RELATIVE ${folder} ${folder}/*)
    list(JOIN files "\n" files)
    set(output "\n${files}\n" PARENT_SCOPE)
endfunction()

# Builds one of game/parts with pkg-config's flags alone, and runs it.
function(use_pkg_config prefix part)
    run(${CMAKE_COMMAND} -E env PKG_CONFIG_PATH=${prefix}/${LIBDIR}/pkgconfig:$ENV{PKG_CONFIG_PATH}
        pkg-config --cflags --libs "hangtime-${part} = ${VERSION}")
    separate_arguments(flags UNIX_COMMAND "${FLAGS} ${output}")
    if(part STREQUAL "core")
        list(APPEND flags -O2)
    endif()
    run(${COMPILER} -std=c++20 ${here}/game/parts/${part}.cpp ${flags} -o ${part})
    run(${CMAKE_COMMAND} -E env LD_LIBRARY_PATH=${prefix}/${LIBDIR} ${scratch}/${part})
endfunction()

string(REPLACE ";" ":" prefix_path "${PREFIX_PATH}")
set(ENV{CMAKE_PREFIX_PATH} "${prefix_path}:$ENV{CMAKE_PREFIX_PATH}")
unset(ENV{CMAKE_BUILD_TYPE})
set(configure ${CMAKE_COMMAND} -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER}
    -DCMAKE_CXX_FLAGS=${FLAGS} --no-warn-unused-cli)
set(build ${CMAKE_COMMAND} --build)
set(off_screen --frames 30 --size 800x480)
# The core compiles soonest like this.
set(in_one_file -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

# With these, every search for a package fails.
set(no_packages "")
foreach(name tomlplusplus nlohmann_json pugixml ZLIB zstd box2d SDL2 imgui PkgConfig Threads)
    list(APPEND no_packages -DCMAKE_DISABLE_FIND_PACKAGE_${name}=ON)
endforeach()
