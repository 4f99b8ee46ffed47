include(${CMAKE_CURRENT_LIST_DIR}/RevenantDependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/RevenantTargets.cmake)
