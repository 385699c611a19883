find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

hangtime_library(io .)
target_link_libraries(hangtime_io PUBLIC hangtime::core PRIVATE hangtime::config
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml tomlplusplus::tomlplusplus
    ZLIB::ZLIB zstd::libzstd_shared)
