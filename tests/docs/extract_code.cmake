# Gathers the manual's C++ into one source, whose errors name the page and its line:
#   cmake -DROOT=checkout -DOUTPUT=file.cpp -P extract_code.cmake
# A `cpp` block is the body of a function, and a `cpp file` block is declarations. One that follows
# `<!-- from FILE -->` is left out, since FILE is compiled.
cmake_minimum_required(VERSION 3.21)

file(GLOB pages ${ROOT}/README.md ${ROOT}/docs/*.md)
set(includes "")
set(blocks "")
set(count 0)
foreach(page ${pages})
    file(READ ${page} rest)
    set(read "")
    while(rest MATCHES "(\n<!-- from [^\n]*)?\n```cpp( file)?\n")
        set(opening "${CMAKE_MATCH_0}")
        set(quoted "${CMAKE_MATCH_1}")
        set(declarations "${CMAKE_MATCH_2}")
        string(FIND "${rest}" "${opening}" start)
        string(LENGTH "${opening}" length)
        math(EXPR start "${start} + ${length}")
        string(SUBSTRING "${rest}" 0 ${start} passed)
        string(SUBSTRING "${rest}" ${start} -1 rest)
        string(APPEND read "${passed}")
        if(quoted)
            continue()
        endif()

        string(FIND "${rest}" "```" end)
        string(SUBSTRING "${rest}" 0 ${end} code)
        string(REGEX REPLACE "[^\n]+" "" breaks "${read}")
        string(LENGTH "${breaks}." line)
        string(REGEX MATCHALL "#include <[^>]*>" headers "${code}")
        foreach(header ${headers})
            string(APPEND includes "#line ${line} \"${page}\"\n${header}\n")
        endforeach()
        string(REGEX REPLACE "#include <[^>]*>" "" code "${code}")

        math(EXPR count "${count} + 1")
        set(scope "void block_${count}()")
        if(declarations)
            set(scope "namespace block_${count}")
        endif()
        string(APPEND blocks "${scope} {\n#line ${line} \"${page}\"\n${code}}\n\n")
    endwhile()
endforeach()

# Left alone if it would not change, so that an edit to the prose compiles nothing.
file(WRITE ${OUTPUT}.new "#include \"docs/assumed.hpp\"\n${includes}\nnamespace manual {\n\n${blocks}}\n")
file(COPY_FILE ${OUTPUT}.new ${OUTPUT} ONLY_IF_DIFFERENT)
