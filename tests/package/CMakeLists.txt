# Each test is a script here, which takes Hangtime in as a user would. They compile their own
# programs, so a run under sanitizers leaves them out with `-LE package`.

function(package_test name script)
    add_test(NAME Package.${name} COMMAND ${CMAKE_COMMAND}
        -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DVERSION=${PROJECT_VERSION}
        -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS}
        "-DPREFIX_PATH=${CMAKE_PREFIX_PATH}" -DLIBDIR=${CMAKE_INSTALL_LIBDIR} -DBOX2D=${box2d_VERSION}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake)
    set_tests_properties(Package.${name} PROPERTIES LABELS package TIMEOUT 900 ${ARGN})
endfunction()

package_test(ASubProjectBuildsTheCoreAloneAndLeavesItsHostAlone sub_project)
package_test(AFetchedSharedCopyLinksAndCanBeInstalledAndMoved fetch_shared)
package_test(ASubProjectTakesItsHostsTargets host_targets)
package_test(ASubProjectFetchesOnlyIfAskedAndOnlyWhatIsMissing fetching)
package_test(AnOptionTurnsOnWhatItNeedsOrSaysWhyNot options)

if(HANGTIME_INSTALL AND TARGET hangtime-demo)
    # Both write the build's list of installed files.
    package_test(TheBuildIsInstalledAndMoved install FIXTURES_SETUP prefix RESOURCE_LOCK install)
    package_test(TheArchivesAndTheDebRunFromAnyFolder archives RESOURCE_LOCK install)
    package_test(FindPackageServesEachPartAlone find_package FIXTURES_REQUIRED prefix)
    package_test(FindPackageSeeksOnlyWhatIsAskedAndSaysWhatIsMissing components
                 FIXTURES_REQUIRED prefix)
    package_test(PkgConfigServesEachPartAlone pkg_config FIXTURES_REQUIRED prefix)
    if(TARGET hangtime::c)
        package_test(AProjectInCNeedsNoOtherPackage c_api FIXTURES_REQUIRED prefix)
    endif()
    package_test(AnInstalledDemoSavesInTheUsersFolder saving FIXTURES_REQUIRED prefix)
    package_test(TheDemoDrawsWithTheFontsAmongItsAssets fonts FIXTURES_REQUIRED prefix)
endif()
