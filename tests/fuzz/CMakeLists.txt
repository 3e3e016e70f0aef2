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

# The quick suite, in two halves that run side by side. All is ten times slower here, so it leaves out
# what takes many samples, and the tests of limits, whose cap the sanitizers' own memory would break.
function(add_quick_test name)
    list(TRANSFORM ARGN REPLACE ".+" "[\\0]~[statistical]~[slow]~[shared]")
    list(JOIN ARGN "," filter)
    add_test(NAME ${name} COMMAND pellucid_tests ${filter} --durations yes)
    set_tests_properties(${name} PROPERTIES LABELS quick)
endfunction()
# The drawn scenes render every material, and those of `corners` walk in extreme media.
add_quick_test(quick_rendering properties corners patches connection nesting open textures shapes
    lathe)
add_quick_test(quick_files mesh_file image gltf scenes repair safety keyframes candidates plot diff
    merge)
