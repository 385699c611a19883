hangtime_library(paper . PUBLIC hangtime::core
    PRIVATE hangtime::config polyclipping HEADERS nlohmann_json)
