include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/libshmup)

# Builds all that the component `library` installs.
add_custom_target(shmup_installed)

# A file of targets for each component, so that finding one needs only its own dependencies.
foreach(component IN LISTS components)
    add_dependencies(shmup_installed shmup_${component})
    install(TARGETS shmup_${component} EXPORT libshmup-${component} ARCHIVE COMPONENT library)
    install(EXPORT libshmup-${component} NAMESPACE libshmup:: DESTINATION ${package_folder} COMPONENT library)
endforeach()
if(SHMUP_BUILD_APP)
    install(TARGETS shmup_shmup EXPORT libshmup-app)
endif()
install(DIRECTORY include/ TYPE INCLUDE COMPONENT library)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC COMPONENT library)

configure_file(${PROJECT_SOURCE_DIR}/cmake/libshmupConfig.cmake.in libshmupConfig.cmake @ONLY)
# Later releases keep every earlier program working.
write_basic_package_version_file(libshmupConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/libshmupConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/libshmupConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT library)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/cmake/package/ DESTINATION ${package_folder} COMPONENT library)
