# Most C libraries have iconv built in, and then a game has nothing more to link.
find_package(Iconv REQUIRED)
set(iconv "")
if(NOT Iconv_IS_BUILT_IN)
    set(iconv Iconv)
endif()
hangtime_library(config . PUBLIC hangtime::core PRIVATE tomlplusplus ${iconv})
