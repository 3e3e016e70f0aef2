find_package(Catch2 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/fuzz/[^/]*$")
add_executable(pellucid_tests ${sources})
target_compile_options(pellucid_tests PRIVATE -O1)  # Assertions are slow to optimise.
target_compile_definitions(pellucid_tests PRIVATE PELLUCID_CATCH_VERSION=${Catch2_VERSION_MAJOR})
target_precompile_headers(pellucid_tests
    PRIVATE ${standard_headers} support/catch.h <nlohmann/json.hpp>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(support/files.cpp PROPERTIES
    COMPILE_DEFINITIONS PELLUCID_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(support/command.cpp PROPERTIES
    COMPILE_DEFINITIONS PELLUCID_PROGRAM="$<TARGET_FILE:pellucid>")
add_dependencies(pellucid_tests pellucid)
target_link_libraries(pellucid_tests
    PRIVATE pellucid::pellucid Catch2::Catch2 nlohmann_json::nlohmann_json OpenEXR::OpenEXR)

# The second part uses one thread for the most part, so the two are best run side by side.
add_test(NAME statistical COMMAND pellucid_tests "[statistical]~[slow]")
# The narrower instruction sets, on what the SIMD kernels decide.
foreach(simd avx2 sse)
    add_test(NAME ${simd} COMMAND pellucid_tests "[walk]~[slow],[patches],[connection],[union]")
    set_tests_properties(${simd} PROPERTIES ENVIRONMENT PELLUCID_SIMD=${simd})
endforeach()
add_test(NAME others COMMAND pellucid_tests "~[statistical]~[slow]~[slurm]~[properties]")
add_test(NAME properties COMMAND pellucid_tests "[properties]~[slow]")

if(PELLUCID_SANITIZE)
    add_subdirectory(fuzz)
endif()
