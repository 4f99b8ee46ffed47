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
revenant_embed(revenant_support_files ${programs} ${support_files}
               ${PROJECT_BINARY_DIR}/librevenant_preload.so ${CMAKE_CURRENT_LIST_DIR}/no_authority.pem)
add_dependencies(revenant_support_files revenant_preload)
