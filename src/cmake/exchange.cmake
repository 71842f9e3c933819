# Gives `target` what `spawnwell import` reads with. Without pugixml or libzip, only their own formats are left out.
# A build for another system can name the folder of pugixml's source in SPAWNWELL_PUGIXML_SOURCE, and the prefix where
# libzip is installed in CMAKE_PREFIX_PATH.
function(spawnwell_link_exchange target)
    # Windows has a converter of its own.
    if(NOT WIN32)
        find_package(Iconv REQUIRED)
        target_link_libraries(${target} PRIVATE Iconv::Iconv)
    endif()

    if(SPAWNWELL_PUGIXML_SOURCE)
        add_library(pugixml::pugixml INTERFACE IMPORTED)
        target_include_directories(pugixml::pugixml INTERFACE ${SPAWNWELL_PUGIXML_SOURCE}/src)
        target_compile_definitions(pugixml::pugixml INTERFACE PUGIXML_HEADER_ONLY PUGIXML_NO_XPATH)
    elseif(NOT CMAKE_CROSSCOMPILING)
        find_package(pugixml QUIET)
    endif()
    if(TARGET pugixml::pugixml)
        target_link_libraries(${target} PRIVATE pugixml::pugixml)
        target_compile_definitions(${target} PUBLIC SPAWNWELL_HAS_PUGIXML)
    else()
        message(NOTICE "Left out: importing .tmx maps and .xlsx workbooks, since pugixml was not found.")
        return()
    endif()

    # A static libzip needs its package file, which names what it depends on. That of some Linux systems fails unless
    # libzip's programs are installed too.
    if(VCPKG_TOOLCHAIN OR CMAKE_CROSSCOMPILING)
        find_package(ZLIB QUIET)
        find_package(libzip CONFIG QUIET NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
    else()
        find_path(LIBZIP_INCLUDE_DIR zip.h)
        find_library(LIBZIP_LIBRARY zip)
        if(LIBZIP_INCLUDE_DIR AND LIBZIP_LIBRARY AND NOT TARGET libzip::zip)
            add_library(libzip::zip UNKNOWN IMPORTED GLOBAL)
            set_target_properties(libzip::zip PROPERTIES
                IMPORTED_LOCATION ${LIBZIP_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${LIBZIP_INCLUDE_DIR})
        endif()
    endif()
    if(TARGET libzip::zip)
        target_link_libraries(${target} PRIVATE libzip::zip)
        target_compile_definitions(${target} PUBLIC SPAWNWELL_HAS_WORKBOOKS)
    else()
        message(NOTICE "Left out: importing .xlsx workbooks, since libzip was not found.")
    endif()
endfunction()
