pellucid_layer(pellucid_tools)
target_compile_definitions(pellucid_tools PRIVATE PELLUCID_VERSION="${PROJECT_VERSION}")
target_link_libraries(pellucid_tools
    PUBLIC pellucid_scenes
    PRIVATE nlohmann_json::nlohmann_json TBB::tbb)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(pellucid ${cli_sources})
target_precompile_headers(pellucid PRIVATE ${standard_headers} <CLI/CLI.hpp>)
target_link_libraries(pellucid PRIVATE pellucid_tools CLI11::CLI11)

# Nothing here is hot, and JSON and option parsing are slow to optimise.
target_compile_options(pellucid_tools PRIVATE -O1)
target_compile_options(pellucid PRIVATE -O0)
