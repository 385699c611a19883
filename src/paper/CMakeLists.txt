find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(polyclipping REQUIRED IMPORTED_TARGET GLOBAL polyclipping)

hangtime_library(paper .)
target_link_libraries(hangtime_paper PUBLIC hangtime::core PRIVATE hangtime::config
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::polyclipping)
