# Builds the preloaded library, and compiles it, the Python package and the Java driver into
# revenant_scenarios. So a program always gets those of the Revenant that runs it, wherever that is
# installed.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH programs)

file(GLOB preload_sources CONFIGURE_DEPENDS ${programs}/preload/*.cpp)
add_library(revenant_preload MODULE ${preload_sources})
target_include_directories(revenant_preload PRIVATE ${PROJECT_SOURCE_DIR})
# It goes into other people's programs, so it needs only the C library, and no sanitizer's runtime.
target_compile_options(revenant_preload PRIVATE ${REVENANT_WARNINGS} -O2 -g0 -fno-sanitize=all
                       -fno-exceptions -U_FORTIFY_SOURCE -U_GLIBCXX_ASSERTIONS -fvisibility=hidden)
target_link_options(revenant_preload PRIVATE -fno-sanitize=all -nodefaultlibs LINKER:--no-undefined)
target_link_libraries(revenant_preload PRIVATE c)
set_target_properties(revenant_preload PROPERTIES UNITY_BUILD OFF
                      LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)

file(GLOB_RECURSE support_files CONFIGURE_DEPENDS ${programs}/python/revenant/*.py
     ${programs}/java/*.java ${programs}/java/*.properties)
list(APPEND support_files ${PROJECT_BINARY_DIR}/librevenant_preload.so
     ${CMAKE_CURRENT_LIST_DIR}/no_authority.pem)
set(assembly "")
foreach(file IN LISTS support_files)
  cmake_path(GET file FILENAME name)
  if(name MATCHES "\\.(py|java|properties)$")
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${programs} OUTPUT_VARIABLE name)
  endif()
  string(APPEND assembly ".asciz \"${name}\"\n.int 2f - 1f\n1: .incbin \"${file}\"\n2:\n")
endforeach()
set(support_source ${PROJECT_BINARY_DIR}/support_files.cpp)
file(CONFIGURE OUTPUT ${support_source} @ONLY CONTENT [[
asm(R"asm(.pushsection .rodata
.globl revenant_support_files
.hidden revenant_support_files
revenant_support_files:
@assembly@.byte 0
.popsection)asm");
]])
# A compiler cache does not see the included files, so this goes without one.
add_library(revenant_support_files OBJECT ${support_source})
set_target_properties(revenant_support_files PROPERTIES UNITY_BUILD OFF CXX_COMPILER_LAUNCHER "")
set_source_files_properties(${support_source} PROPERTIES OBJECT_DEPENDS "${support_files}")
add_dependencies(revenant_support_files revenant_preload)
target_sources(revenant_scenarios PRIVATE $<TARGET_OBJECTS:revenant_support_files>)
