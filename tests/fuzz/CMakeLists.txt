# These spend far longer being optimised than running.
target_compile_options(pellucid_tools PRIVATE -O0)
target_compile_options(pellucid_tests PRIVATE -O0)

# Only the parsers report their coverage, so that rendering is not slowed further.
file(GLOB parsers CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/core/io/*.cpp
    ${PROJECT_SOURCE_DIR}/core/geometry/polygon*.cpp
    ${PROJECT_SOURCE_DIR}/core/geometry/transform.cpp
    ${PROJECT_SOURCE_DIR}/core/parameters/*.cpp
    ${PROJECT_SOURCE_DIR}/core/textures/catalog.cpp
    ${PROJECT_SOURCE_DIR}/materials/media/medium_*.cpp
    ${PROJECT_SOURCE_DIR}/scenes/*.cpp
    ${PROJECT_SOURCE_DIR}/tools/checkpoint/*.cpp)
list(FILTER parsers EXCLUDE REGEX "/image_[a-z]*\\.cpp$")
set_source_files_properties(${parsers}
    TARGET_DIRECTORY pellucid_core pellucid_materials pellucid_scenes pellucid_tools
    PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link SKIP_PRECOMPILE_HEADERS ON)

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz_*.cpp)
foreach(source ${fuzzers})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(${name} PRIVATE pellucid::pellucid nlohmann_json::nlohmann_json)
endforeach()

# The quick suite. Statistical tests would take an hour here, and the sanitizers reserve more memory
# than the tests of limits allow. The walk's kernels still run in many of the rest.
add_test(NAME quick COMMAND pellucid_tests "~[statistical]~[slow]~[slurm]~[browser]~[page]~[limits]")
set_tests_properties(quick PROPERTIES LABELS quick)
