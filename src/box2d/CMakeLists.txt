hangtime_library(box2d . PUBLIC hangtime::core box2d)

# Leaves out the sources in this folder's v2/ or v3/, whichever is for the other version.
function(_hangtime_skip_other_box2d)
    if(box2d_VERSION VERSION_LESS 3)
        hangtime_sources(other v3)
    else()
        hangtime_sources(other v2)
    endif()
    set_source_files_properties(${other} PROPERTIES HEADER_FILE_ONLY ON)
endfunction()
_hangtime_skip_other_box2d()

if(box2d_VERSION VERSION_GREATER_EQUAL 3 AND box2d_VERSION VERSION_LESS 3.1)
    message(FATAL_ERROR "hangtime::box2d needs Box2D 2.4 or 3.1, and found ${box2d_VERSION}.")
elseif(box2d_VERSION VERSION_GREATER_EQUAL 3)
    message(STATUS "Hangtime: debris and ragdolls are off. They need Box2D 2.4, not ${box2d_VERSION}.")
endif()
