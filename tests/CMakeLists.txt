find_package(Catch2 2 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(pellucid_tests ${sources})
target_compile_options(pellucid_tests PRIVATE -O1)  # Halves the time to compile the assertions.
target_compile_definitions(pellucid_tests PRIVATE PELLUCID_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(pellucid_tests
    PRIVATE pellucid_core Catch2::Catch2 nlohmann_json::nlohmann_json)

add_test(NAME pellucid_tests COMMAND pellucid_tests)
