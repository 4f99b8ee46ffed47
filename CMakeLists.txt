cmake_minimum_required(VERSION 3.25)
project(Revenant VERSION 0.1.0 LANGUAGES CXX)

option(REVENANT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(REVENANT_WHOLE_LAYERS "Compile each top-level folder as one unit" $ENV{REVENANT_WHOLE_LAYERS})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(Boost 1.74 REQUIRED COMPONENTS context)
find_package(cereal REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL 7.85 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(tl-expected REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(md REQUIRED IMPORTED_TARGET libmd)
find_library(PG_QUERY_LIBRARY pg_query REQUIRED)

# Gives `target` the sources under `folder`. Each subfolder is compiled as one unit, which makes
# building several times faster. Whole layers are faster still from scratch, and slower after an edit.
function(revenant_sources target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH group)
    if(REVENANT_WHOLE_LAYERS)
      set(group ${target})
    endif()
    string(REPLACE "/" "_" group ${group})
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/${source})
    set_source_files_properties(${PROJECT_SOURCE_DIR}/${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  # Fused multiply-add would make doubles, and so digests, depend on the compiler.
  target_compile_options(${target} PRIVATE -ffp-contract=off
                         -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
endfunction()

set(REVENANT_WARNINGS -Wall -Wextra -Wconversion -Wshadow)
if(PROJECT_IS_TOP_LEVEL)
  list(APPEND REVENANT_WARNINGS -Werror)
endif()

function(revenant_library folder)
  add_library(revenant_${folder} STATIC)
  revenant_sources(revenant_${folder} ${folder})
  target_compile_options(revenant_${folder} PRIVATE ${REVENANT_WARNINGS})
  target_link_libraries(revenant_${folder} PUBLIC fmt::fmt tl::expected ${ARGN})
endfunction()

revenant_library(sim Boost::context PkgConfig::xxhash PkgConfig::md)
revenant_library(faults revenant_sim nlohmann_json::nlohmann_json)
revenant_library(model Boost::headers PkgConfig::xxhash nlohmann_json::nlohmann_json
                 ${PG_QUERY_LIBRARY})
revenant_library(engine revenant_sim revenant_model)
revenant_library(properties revenant_sim revenant_model)
revenant_library(reports revenant_faults revenant_properties)
revenant_library(scenarios revenant_engine revenant_reports cereal::cereal CLI11::CLI11
                 rapidcheck CURL::libcurl pugixml::pugixml)

set(build_commit_source ${PROJECT_BINARY_DIR}/build_commit.cpp)
add_custom_target(revenant_build_commit BYPRODUCTS ${build_commit_source}
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DOUTPUT=${build_commit_source}
          -P ${PROJECT_SOURCE_DIR}/scenarios/cli/build_commit.cmake)
target_sources(revenant_scenarios PRIVATE ${build_commit_source})

add_executable(revenant scenarios/cli/main.cpp)
target_compile_options(revenant PRIVATE ${REVENANT_WARNINGS})
target_link_libraries(revenant PRIVATE revenant_scenarios)

if(REVENANT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
