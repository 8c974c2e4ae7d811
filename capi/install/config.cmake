# Defines skinny_romulus_c::static and, except on bare metal, skinny_romulus_c::shared. Paths start
# from this file, so the installation may be moved. install.sh writes the lines above.

get_filename_component(_romulus_lib "${CMAKE_CURRENT_LIST_DIR}/../.." REALPATH)
get_filename_component(_romulus_include "${_romulus_lib}/${_romulus_include}" ABSOLUTE)
set(_romulus_file "${_romulus_lib}/libskinny_romulus_c")

if(NOT TARGET skinny_romulus_c::static)
  add_library(skinny_romulus_c::static STATIC IMPORTED)
  set_target_properties(skinny_romulus_c::static PROPERTIES
    IMPORTED_LOCATION "${_romulus_file}.a"
    INTERFACE_INCLUDE_DIRECTORIES "${_romulus_include}"
    INTERFACE_LINK_LIBRARIES "${_romulus_system_libs}")
endif()

if(NOT TARGET skinny_romulus_c::shared AND EXISTS "${_romulus_file}.so.${_romulus_version}")
  add_library(skinny_romulus_c::shared SHARED IMPORTED)
  set_target_properties(skinny_romulus_c::shared PROPERTIES
    IMPORTED_LOCATION "${_romulus_file}.so.${_romulus_version}"
    IMPORTED_SONAME "libskinny_romulus_c.so.${_romulus_abi}"
    INTERFACE_INCLUDE_DIRECTORIES "${_romulus_include}")
endif()

foreach(_romulus_name lib include file system_libs version abi)
  unset(_romulus_${_romulus_name})
endforeach()
