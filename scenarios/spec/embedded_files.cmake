# revenant_embed(SYMBOL BASE FILE...) compiles the files into revenant_scenarios, for
# embedded_files.h to read at SYMBOL. One under the folder BASE is named by its path from there, and
# any other by its file name.
function(revenant_embed symbol base)
  set(assembly "")
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    cmake_path(IS_PREFIX base ${file} is_inside)
    if(is_inside)
      cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${base} OUTPUT_VARIABLE name)
    endif()
    string(APPEND assembly ".asciz \"${name}\"\n.int 2f - 1f\n1: .incbin \"${file}\"\n2:\n")
  endforeach()
  set(source ${PROJECT_BINARY_DIR}/${symbol}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
asm(R"asm(.pushsection .rodata
.globl @symbol@
.hidden @symbol@
@symbol@:
@assembly@.byte 0
.popsection)asm");
]])
  # A compiler cache does not see the included files, so this goes without one.
  add_library(${symbol} OBJECT ${source})
  set_target_properties(${symbol} PROPERTIES UNITY_BUILD OFF CXX_COMPILER_LAUNCHER "")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}")
  target_sources(revenant_scenarios PRIVATE $<TARGET_OBJECTS:${symbol}>)
endfunction()
