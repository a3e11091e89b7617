# libaccy: the IR, the plugin registry, the pass manager and the runtime, behind the C ABI.
find_package(Boost 1.81 REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

accy_glob(sources)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(accy SHARED ${sources})
add_library(accy::accy ALIAS accy)
target_include_directories(accy PRIVATE . ${XXHASH_INCLUDE_DIR})
target_compile_definitions(accy PRIVATE ACCY_VERSION="${PROJECT_VERSION}" BOOST_DLL_USE_STD_FS)
target_link_libraries(accy PUBLIC accy::sdk PRIVATE accy_fingerprint accy_mlir_text Boost::headers TBB::tbb
                      nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# Binding its own functions to itself keeps two copies of libaccy in one process apart.
target_link_options(accy PRIVATE LINKER:--version-script=${exports} LINKER:-Bsymbolic-functions)
# A search path that CMake pads for rewriting has empty entries, which mean the working directory.
set_target_properties(accy PROPERTIES LINK_DEPENDS ${exports} INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS accy LIBRARY DESTINATION lib)

# Hosts learn from this list which default plugins there should be, so that they can name a missing one.
get_property(default_plugins GLOBAL PROPERTY ACCY_DEFAULT_PLUGINS)
list(JOIN default_plugins "\n" default_plugins)
set(manifest ${PROJECT_BINARY_DIR}/lib/accy/defaults.txt)
file(GENERATE OUTPUT ${manifest} CONTENT "${default_plugins}\n")
install(FILES ${manifest} DESTINATION lib/accy)
