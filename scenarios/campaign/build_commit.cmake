# Writes OUTPUT, a source file that names VERSION and the commit of SOURCE_DIR. It is touched only if
# those have changed.
execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                WORKING_DIRECTORY ${SOURCE_DIR} OUTPUT_VARIABLE commit
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(commit STREQUAL "")
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT
     "namespace revenant::scenarios {
const char* build_commit() { return \"${commit}\"; }
const char* version_number() { return \"${VERSION}\"; }
}\n")
