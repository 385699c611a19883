# hangtime_add_level_tests(LEVELS file... [TUNING file] [PREFIX text] [NAMES name...]
#                          [LABELS label...] [OPTIONS argument...] [TOOL target])
#
# Registers a CTest test for each file, which passes if `hangtime check` finds a route. Its name is
# PREFIX ("level." by default) and then the file's path from the current source folder, where
# relative paths start. An LDtk project is one test of all its levels, or a test for each of NAMES.
# TOOL is a game's own program over hangtime::tools, to run in place of `hangtime`.
function(hangtime_add_level_tests)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "TUNING;PREFIX;TOOL" "LEVELS;NAMES;LABELS;OPTIONS")
    if(NOT DEFINED arg_TOOL)
        set(arg_TOOL hangtime::tool)
    elseif(NOT TARGET ${arg_TOOL})
        message(FATAL_ERROR "hangtime_add_level_tests: the TOOL '${arg_TOOL}' is not a target")
    endif()
    if(NOT TARGET ${arg_TOOL})
        message(FATAL_ERROR "hangtime_add_level_tests needs the hangtime program: set HANGTIME_TOOL "
                            "to ON before add_subdirectory, or in the build that is installed")
    endif()
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "hangtime_add_level_tests does not take '${arg_UNPARSED_ARGUMENTS}'; "
                            "put level files after LEVELS")
    endif()
    if(NOT DEFINED arg_LEVELS OR "${arg_LEVELS}" STREQUAL "")
        message(FATAL_ERROR "hangtime_add_level_tests was given no LEVELS, so it would test nothing")
    endif()
    if(arg_KEYWORDS_MISSING_VALUES MATCHES TUNING)
        message(FATAL_ERROR "hangtime_add_level_tests was given no file after TUNING")
    endif()
    if(NOT DEFINED arg_PREFIX)
        set(arg_PREFIX level.)
    endif()
    if(DEFINED arg_TUNING)
        list(PREPEND arg_OPTIONS --tuning "${arg_TUNING}")
    endif()

    foreach(level IN LISTS arg_LEVELS)
        cmake_path(ABSOLUTE_PATH level NORMALIZE)
        cmake_path(RELATIVE_PATH level OUTPUT_VARIABLE name)
        string(REGEX REPLACE "^(\\.\\./)+" "" name "${name}")
        if(NOT DEFINED arg_NAMES)
            _hangtime_add_level_test("${arg_PREFIX}${name}" "${level}")
        endif()
        foreach(picked IN LISTS arg_NAMES)
            _hangtime_add_level_test("${arg_PREFIX}${name}:${picked}" "${level}" "--level=${picked}")
        endforeach()
    endforeach()
endfunction()

# One job, because it is CTest that runs tests side by side.
function(_hangtime_add_level_test name level)
    add_test(NAME "${name}"
             COMMAND ${arg_TOOL} check "${level}" ${ARGN} --jobs 1 ${arg_OPTIONS}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_property(TEST "${name}" PROPERTY LABELS level ${arg_LABELS})
endfunction()
