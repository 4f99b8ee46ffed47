# What `cmake --install` and CPack's .deb hold.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Revenant)

install(TARGETS revenant)
install(TARGETS revenant_sim revenant_faults revenant_model revenant_engine revenant_properties
                revenant_reports revenant_scenarios
        EXPORT RevenantTargets ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/revenant)
install(DIRECTORY ${CMAKE_CURRENT_LIST_DIR}/include/ TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scenarios/library/
        DESTINATION ${CMAKE_INSTALL_DATADIR}/revenant USE_SOURCE_PERMISSIONS
        REGEX "/(__pycache__|revenant-out|build)$" EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scenarios/programs/python
        DESTINATION ${CMAKE_INSTALL_DATADIR}/revenant REGEX "/(__pycache__|.*\\.egg-info)$" EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/revenant)

install(EXPORT RevenantTargets NAMESPACE Revenant:: DESTINATION ${package_folder})
# A program that was written against one release works with every later one.
write_basic_package_version_file(RevenantConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/RevenantConfig.cmake
              ${CMAKE_CURRENT_LIST_DIR}/RevenantDependencies.cmake
              ${PROJECT_BINARY_DIR}/RevenantConfigVersion.cmake
        DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME revenant)
  set(CPACK_PACKAGE_CONTACT "The Revenant project")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Deterministic simulator for commit protocols")
  set(CPACK_PACKAGE_DESCRIPTION "Attacks a query engine, or your own committer, protocol or S3 writer,
with faults, and checks that no aborted or zombie output becomes visible.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # What RevenantDependencies.cmake looks for.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libboost-context-dev, libcurl4-openssl-dev | libcurl-dev, \
libexpected-dev, libfmt-dev, libmd-dev, libmicrohttpd-dev, libpg-query-dev, libpugixml-dev, \
librapidcheck-dev, libxxhash-dev, pkgconf")
  include(CPack)
endif()
