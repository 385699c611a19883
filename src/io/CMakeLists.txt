hangtime_library(io . PUBLIC hangtime::core
    PRIVATE hangtime::config pugixml tomlplusplus ZLIB zstd HEADERS nlohmann_json)
