cmake_minimum_required(VERSION 3.25)
project(Mine LANGUAGES CXX)

if(REVENANT_SOURCE)
  add_subdirectory(${REVENANT_SOURCE} revenant)
else()
  find_package(Revenant)
  if(NOT Revenant_FOUND)
    message(FATAL_ERROR "Install Revenant's Debian package, or name a checkout with -DREVENANT_SOURCE=FOLDER.")
  endif()
endif()

add_executable(mine main.cpp)
target_link_libraries(mine PRIVATE Revenant::Revenant)
