# What `cmake --install` gives, and so what the .deb and the wheel hold.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(data_folder ${CMAKE_INSTALL_DATADIR}/pellucid)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pellucid)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(pellucid PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
# A plugin uses the library's structs directly, so it fits only one minor version.
set_target_properties(pellucid_library PROPERTIES
    EXPORT_NAME pellucid
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_features(pellucid_library INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
target_link_libraries(pellucid_library INTERFACE $<INSTALL_INTERFACE:nlohmann_json::nlohmann_json>)

if(SKBUILD)
    set(namelink NAMELINK_SKIP)  # A wheel has no links, and would hold the library twice.
endif()
install(TARGETS pellucid)
install(TARGETS pellucid_library EXPORT pellucid
    LIBRARY ${namelink}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pellucid)
install(DIRECTORY core materials integrators scenes tools
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pellucid
    FILES_MATCHING PATTERN *.h
    REGEX "/(tools/(benchmark|cli|compare/page|completion|python)|scenes/examples|__pycache__)$"
    EXCLUDE)

install(EXPORT pellucid NAMESPACE pellucid:: FILE pellucid-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(pellucid-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/pellucid-config.cmake ${PROJECT_BINARY_DIR}/pellucid-config-version.cmake
    DESTINATION ${package_folder})

install(DIRECTORY scenes/examples/ examples/ DESTINATION ${data_folder}/examples
    REGEX "/(build|__pycache__)$" EXCLUDE)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:pellucid>\" list --schema
    OUTPUT_FILE \"${PROJECT_BINARY_DIR}/scene.schema.json\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${PROJECT_BINARY_DIR}/scene.schema.json DESTINATION ${data_folder})

install(FILES tools/completion/pellucid.bash RENAME pellucid
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES tools/completion/pellucid.fish
    DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES tools/completion/pellucid.zsh RENAME _pellucid
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
if(NOT SKBUILD)
    install(FILES README.md TYPE DOC)
    install(DIRECTORY docs TYPE DOC)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The pellucid maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Path tracer for translucent materials")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Renders the ground truth with a random walk, and scores its fakes against it.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libfmt-dev, nlohmann-json3-dev")  # The headers need them.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
