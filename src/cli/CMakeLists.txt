find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
hangtime_require(nlohmann_json)

hangtime_sources(sources .)
add_executable(hangtime ${sources})
add_executable(hangtime::tool ALIAS hangtime)
set_target_properties(hangtime PROPERTIES EXPORT_NAME tool)
hangtime_compile_options(hangtime)
target_compile_definitions(hangtime PRIVATE HANGTIME_VERSION="${PROJECT_VERSION}")
target_link_libraries(hangtime PRIVATE
    hangtime::io hangtime::config hangtime::box2d
    CLI11::CLI11 fmt::fmt hangtime_package::nlohmann_json Threads::Threads)
