hangtime_require(enet)
hangtime_test(net hangtime::net hangtime_package::enet)
target_include_directories(test_net PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(TARGET hangtime)
    add_subdirectory(../relay ../relay)
    add_dependencies(test_net hangtime hangtime-relay net_player)
    target_compile_definitions(test_net PRIVATE HANGTIME_TOOL="$<TARGET_FILE:hangtime>"
        HANGTIME_RELAY="$<TARGET_FILE:hangtime-relay>" HANGTIME_PLAYER="$<TARGET_FILE:net_player>")
else()
    set_source_files_properties(processes_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
