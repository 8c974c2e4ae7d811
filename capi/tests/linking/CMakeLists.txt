# A project that finds the installed library.
cmake_minimum_required(VERSION 3.13)
project(user C)

find_package(skinny_romulus_c 0.0.1 QUIET)
if(skinny_romulus_c_FOUND)
  message(FATAL_ERROR "A version with another SONAME was accepted")
endif()
find_package(skinny_romulus_c 0.1 REQUIRED)

foreach(kind shared static)
  add_executable(with_${kind} user.c)
  target_link_libraries(with_${kind} skinny_romulus_c::${kind})
endforeach()
