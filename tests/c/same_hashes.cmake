# cmake -DROOT=checkout -DREFERENCE=program -DCOMMAND=command;words -P same_hashes.cmake
cmake_minimum_required(VERSION 3.21)

foreach(files "rooms/things.txt;things.input" "levels/world.ldtk;routes/world.input")
    list(TRANSFORM files PREPEND ${ROOT}/assets/)
    execute_process(COMMAND ${REFERENCE} ${files} OUTPUT_VARIABLE wanted COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${COMMAND} ${files} OUTPUT_VARIABLE got COMMAND_ERROR_IS_FATAL ANY)
    if(NOT wanted MATCHES "^60 [0-9a-f]+\n120 " OR NOT got STREQUAL wanted)
        message(FATAL_ERROR "For ${files}, C++ gives:\n${wanted}and ${COMMAND} gives:\n${got}")
    endif()
endforeach()
