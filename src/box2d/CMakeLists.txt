find_package(box2d 2.4 REQUIRED)

hangtime_library(box2d .)
target_link_libraries(hangtime_box2d PUBLIC hangtime::core box2d::box2d)
