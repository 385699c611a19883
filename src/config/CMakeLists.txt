# Windows converts text itself, and most C libraries have iconv built in. Then a game has nothing
# more to link.
set(iconv "")
if(NOT WIN32)
    find_package(Iconv REQUIRED)
    if(NOT Iconv_IS_BUILT_IN)
        set(iconv Iconv)
    endif()
endif()
hangtime_library(config . PUBLIC hangtime::core PRIVATE tomlplusplus ${iconv})
