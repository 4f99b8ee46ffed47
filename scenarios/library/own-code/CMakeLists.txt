# A project that uses Revenant: the installed package, or with -DREVENANT_GIT=URL a clone.
cmake_minimum_required(VERSION 3.25)
project(OwnCode LANGUAGES CXX)

if(REVENANT_GIT)
  include(FetchContent)
  FetchContent_Declare(Revenant GIT_REPOSITORY ${REVENANT_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(Revenant)
else()
  find_package(Revenant 0.1 REQUIRED)
endif()
find_package(GTest REQUIRED)

add_library(own_code STATIC receipts.cpp short_lived.cpp bank.cpp)
target_link_libraries(own_code PUBLIC Revenant::Revenant)

add_executable(own-revenant main.cpp)
target_link_libraries(own-revenant PRIVATE own_code)

add_executable(own-tests own_test.cpp)
target_link_libraries(own-tests PRIVATE own_code GTest::gtest_main)
target_compile_definitions(own-tests PRIVATE OWN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
