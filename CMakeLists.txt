cmake_minimum_required(VERSION 3.25)
project(Revenant VERSION 0.2.0 LANGUAGES CXX)

option(REVENANT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(REVENANT_INSTALL "Install the command and the package" ${PROJECT_IS_TOP_LEVEL})
option(REVENANT_WHOLE_LAYERS "Compile each top-level folder as one unit" $ENV{REVENANT_WHOLE_LAYERS})
if(NOT PROJECT_IS_TOP_LEVEL)
  # Nobody edits a dependency, so it is built in the way that is fastest from scratch.
  set(REVENANT_WHOLE_LAYERS ON)
  set(CMAKE_UNITY_BUILD ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(scenarios/package/RevenantDependencies.cmake)
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)  # For the reason given in that file.
find_package(cereal REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Gives `target` the sources under `folder`. Each subfolder is compiled as one unit, which makes
# building several times faster. Whole layers are faster still from scratch, and slower after an edit.
function(revenant_sources target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|^scenarios/(library|programs/preload)/")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH group)
    string(REGEX MATCH "^[^/]+(/[^/]+)?" group ${group})
    if(REVENANT_WHOLE_LAYERS OR folder MATCHES "^(sim|properties|faults)$")
      set(group ${target})
    endif()
    string(REPLACE "/" "_" group ${group})
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/${source})
    set_source_files_properties(${PROJECT_SOURCE_DIR}/${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Fused multiply-add would make doubles, and so digests, depend on the compiler.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-plt
                         -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
endfunction()

set(REVENANT_WARNINGS -Wall -Wextra -Wconversion -Wshadow)
# Whoever installs with pip may have a compiler that warns of more than ours.
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  list(APPEND REVENANT_WARNINGS -Werror)
endif()

# What a layer links stays private, so that the package's users see only its installed headers.
function(revenant_library folder)
  add_library(revenant_${folder} STATIC)
  revenant_sources(revenant_${folder} ${folder})
  target_compile_options(revenant_${folder} PRIVATE ${REVENANT_WARNINGS})
  target_link_libraries(revenant_${folder} PRIVATE fmt::fmt tl::expected ${ARGN})
endfunction()

set(REVENANT_JSON $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
revenant_library(sim Boost::context PkgConfig::revenant_xxhash PkgConfig::revenant_md)
# Every event passes through sim, so it is always one unit, and optimized further.
target_compile_options(revenant_sim PRIVATE $<$<CONFIG:Release>:-O3>)
revenant_library(model Boost::headers PkgConfig::revenant_xxhash ${REVENANT_JSON} Revenant::pg_query)
revenant_library(engine revenant_sim revenant_model Boost::context)
revenant_library(properties revenant_sim revenant_model Boost::context)
revenant_library(faults revenant_properties Boost::context ${REVENANT_JSON} rapidcheck)
revenant_library(reports revenant_faults revenant_properties Boost::context ${REVENANT_JSON}
                 pugixml::pugixml)
include(reports/html/assets.cmake)
revenant_library(scenarios revenant_engine revenant_reports Boost::context ${REVENANT_JSON}
                 $<BUILD_INTERFACE:cereal::cereal> $<BUILD_INTERFACE:CLI11::CLI11>
                 CURL::libcurl pugixml::pugixml PkgConfig::revenant_md PkgConfig::revenant_microhttpd)
include(scenarios/experiments/known_cases.cmake)
include(scenarios/spec/embedded_files.cmake)
include(scenarios/programs/sandbox/support_files.cmake)
include(scenarios/starters/examples.cmake)

target_include_directories(revenant_scenarios PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/scenarios/package/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(revenant_scenarios PUBLIC cxx_std_20)
target_link_libraries(revenant_scenarios PUBLIC tl::expected)
set_target_properties(revenant_scenarios PROPERTIES EXPORT_NAME Revenant)
add_library(Revenant::Revenant ALIAS revenant_scenarios)

set(build_commit_source ${PROJECT_BINARY_DIR}/build_commit.cpp)
add_custom_target(revenant_build_commit BYPRODUCTS ${build_commit_source}
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DOUTPUT=${build_commit_source}
          -DVERSION=${PROJECT_VERSION}
          -P ${PROJECT_SOURCE_DIR}/scenarios/campaign/build_commit.cmake)
target_sources(revenant_scenarios PRIVATE ${build_commit_source})

# Only our own programs get it: a library does not choose its user's allocator.
add_library(revenant_allocator INTERFACE)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  find_package(mimalloc REQUIRED)
  target_link_libraries(revenant_allocator INTERFACE -Wl,--no-as-needed mimalloc -Wl,--as-needed)
endif()

add_executable(revenant scenarios/cli/main.cpp)
target_compile_options(revenant PRIVATE ${REVENANT_WARNINGS})
target_link_libraries(revenant PRIVATE revenant_allocator revenant_scenarios)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT REVENANT_INSTALL)
  set_target_properties(revenant PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(SKBUILD)
  include(scenarios/package/wheel.cmake)
elseif(REVENANT_INSTALL)
  include(scenarios/package/install.cmake)
endif()

if(REVENANT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
