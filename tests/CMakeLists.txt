find_package(GTest REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)

# Tests see the headers behind the installed ones too.
add_library(revenant_internals INTERFACE)
target_include_directories(revenant_internals INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(revenant_internals INTERFACE revenant_allocator revenant_scenarios Boost::context fmt::fmt
                      nlohmann_json::nlohmann_json)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The shipped example, under the product's warnings and linter.
set(example ${PROJECT_SOURCE_DIR}/scenarios/library/own-code)
add_library(revenant_example STATIC ${example}/bank.cpp ${example}/receipts.cpp
            ${example}/short_lived.cpp)
target_compile_options(revenant_example PRIVATE ${REVENANT_WARNINGS})
target_link_libraries(revenant_example PRIVATE Revenant::Revenant)

add_executable(revenant_tests)
foreach(folder sim model faults engine properties reports scenarios programs package conformance rules support)
  revenant_sources(revenant_tests tests/${folder})
endforeach()
# Tests spend their time in the libraries, so optimizing their own code would only slow the build.
target_compile_options(revenant_tests PRIVATE -O0)
target_compile_definitions(revenant_tests PRIVATE REVENANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           REVENANT_PROGRAM="$<TARGET_FILE:revenant>")
target_link_libraries(revenant_tests PRIVATE revenant_example revenant_internals GTest::gmock_main rapidcheck
                      PkgConfig::libpq pugixml::pugixml)
add_test(NAME revenant_tests COMMAND revenant_tests)

find_package(benchmark QUIET)
pkg_check_modules(simgrid QUIET IMPORTED_TARGET simgrid)
if(benchmark_FOUND AND simgrid_FOUND)
  add_executable(revenant_benchmarks EXCLUDE_FROM_ALL)
  revenant_sources(revenant_benchmarks tests/benchmarks)
  target_compile_definitions(revenant_benchmarks PRIVATE REVENANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                             REVENANT_PROGRAM="$<TARGET_FILE:revenant>")
  target_link_libraries(revenant_benchmarks PRIVATE revenant_internals benchmark::benchmark
                        PkgConfig::simgrid)
endif()

# The program with a counting engine. `./dev coverage` writes the copy of the engine that it uses.
set(covered ${PROJECT_BINARY_DIR}/covered)
if(EXISTS ${covered}/engine.cpp)
  add_executable(revenant_covered EXCLUDE_FROM_ALL ${covered}/engine.cpp
                 coverage/save_counters.cpp ${PROJECT_SOURCE_DIR}/scenarios/cli/main.cpp)
  set_target_properties(revenant_covered PROPERTIES UNITY_BUILD OFF)
  set_source_files_properties(${covered}/engine.cpp PROPERTIES COMPILE_OPTIONS "--coverage;-O0")
  target_include_directories(revenant_covered BEFORE PRIVATE ${covered})
  target_link_options(revenant_covered PRIVATE --coverage LINKER:--wrap=kill)
  target_link_libraries(revenant_covered PRIVATE revenant_internals)
endif()

# The program with the mistakes of tests/mistakes/. `./dev mistakes` patches its copy of the engine.
set(mistaken ${PROJECT_BINARY_DIR}/mistaken)
if(EXISTS ${mistaken}/engine.cpp)
  add_executable(revenant_mistaken EXCLUDE_FROM_ALL ${mistaken}/engine.cpp mistakes/main.cpp)
  set_target_properties(revenant_mistaken PROPERTIES UNITY_BUILD OFF)
  target_compile_options(revenant_mistaken PRIVATE -ffp-contract=off)
  target_include_directories(revenant_mistaken BEFORE PRIVATE ${mistaken})
  target_link_libraries(revenant_mistaken PRIVATE revenant_internals)
endif()
