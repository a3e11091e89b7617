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
set_target_properties(accy PROPERTIES LINK_DEPENDS ${exports} INSTALL_RPATH "$ORIGIN;$ORIGIN/accy/carried"
                                      BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS accy LIBRARY DESTINATION lib)

# TBB goes where only libaccy looks, so that it hides no other copy. A wheel can hold no link to it.
file(GENERATE OUTPUT carry.cmake CONTENT [[
file(REAL_PATH "$<TARGET_FILE:TBB::tbb>" tbb)
file(INSTALL "${tbb}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/accy/carried" RENAME $<TARGET_SONAME_FILE_NAME:TBB::tbb>)
]])
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/carry.cmake)
# Boost's licence asks for no notice in binaries.
accy_install_licence(core oneTBB doc/libtbb-dev/copyright)
accy_install_licence(core Apache-2.0 common-licenses/Apache-2.0)
accy_install_licence(core xxHash doc/libxxhash-dev/copyright)
accy_install_licence(core nlohmann-json doc/nlohmann-json3-dev/copyright)

# Hosts learn from this list which default plugins there should be, so that they can name a missing one.
get_property(default_plugins GLOBAL PROPERTY ACCY_DEFAULT_PLUGINS)
list(JOIN default_plugins "\n" default_plugins)
set(manifest ${PROJECT_BINARY_DIR}/lib/accy/defaults.txt)
file(GENERATE OUTPUT ${manifest} CONTENT "${default_plugins}\n")
install(FILES ${manifest} DESTINATION lib/accy)
