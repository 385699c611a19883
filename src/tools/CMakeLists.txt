# A shared library would take in a second copy of a static Box2D.
get_target_property(box2d_type hangtime_box2d TYPE)
if(box2d_type STREQUAL STATIC_LIBRARY)
    set(BUILD_SHARED_LIBS OFF)
endif()
hangtime_library(tools . PUBLIC hangtime::core
    PRIVATE hangtime::io hangtime::config hangtime::box2d fmt Threads HEADERS CLI11 nlohmann_json)
target_compile_definitions(hangtime_tools PRIVATE HANGTIME_VERSION="${PROJECT_VERSION}")
