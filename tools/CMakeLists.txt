pellucid_layer(pellucid_tools)
target_compile_definitions(pellucid_tools PRIVATE PELLUCID_VERSION="${PROJECT_VERSION}")
target_link_libraries(pellucid_tools
    PUBLIC pellucid_scenes
    PRIVATE Imath::Imath nlohmann_json::nlohmann_json PkgConfig::nlopt PkgConfig::xxhash
            TBB::tbb ZLIB::ZLIB)

# The files of the web pages become strings in a header, as page.css becomes page_files::page_css.
file(GLOB page_files CONFIGURE_DEPENDS compare/page/*.html compare/page/*.css compare/page/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
foreach(path ${page_files})
    cmake_path(GET path FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${path} text)
    string(APPEND strings "constexpr const char* ${name} = R\"embedded(${text})embedded\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/tools/compare/page_files.h @ONLY
    CONTENT "#pragma once\nnamespace pellucid::page_files {\n@strings@}\n")
target_include_directories(pellucid_tools SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(pellucid ${cli_sources})
target_precompile_headers(pellucid PRIVATE ${standard_headers} <CLI/CLI.hpp>)
target_link_libraries(pellucid PRIVATE pellucid::pellucid CLI11::CLI11)

# Little here is hot, and JSON and option parsing are slow to optimise.
target_compile_options(pellucid_tools PRIVATE -O1)
target_compile_options(pellucid PRIVATE -O0)
