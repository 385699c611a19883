hangtime_library(box2d . PUBLIC hangtime::core box2d)
