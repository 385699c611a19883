hangtime_require(nlohmann_json)
hangtime_test(io hangtime::io hangtime::config hangtime_package::nlohmann_json)
# The readers are checked against other people's files before any meaning is read into them.
target_include_directories(test_io PRIVATE ${PROJECT_SOURCE_DIR}/src)
