find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.12 REQUIRED)

# The module has the commands too, and so parses and checks their options as the program does.
file(GLOB sources CONFIGURE_DEPENDS ../cli/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|stop_signals|(complete|submit)_command).cpp$")
add_library(pellucid_commands OBJECT ${sources})
set_target_properties(pellucid_commands PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(pellucid_commands PUBLIC pellucid::pellucid CLI11::CLI11)
target_precompile_headers(pellucid_commands PRIVATE ${standard_headers} <CLI/CLI.hpp>)
target_compile_options(pellucid_commands PRIVATE -O0)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(pellucid_python NO_EXTRAS ${sources})
target_link_libraries(pellucid_python PRIVATE pellucid_commands)
target_compile_options(pellucid_python PRIVATE -O1)

set(package ${PROJECT_BINARY_DIR}/site/pellucid)
set_target_properties(pellucid_python PROPERTIES
    OUTPUT_NAME _core
    LIBRARY_OUTPUT_DIRECTORY ${package}
    INSTALL_RPATH $ORIGIN/${CMAKE_INSTALL_LIBDIR})

if(SKBUILD)
    install(TARGETS pellucid_python DESTINATION .)
else()
    # With PYTHONPATH=build/site, the package runs from the source and the build, laid out as a wheel.
    file(GLOB modules CONFIGURE_DEPENDS pellucid/*.py)
    file(MAKE_DIRECTORY ${package}/bin ${package}/share/pellucid)
    foreach(module ${modules})
        cmake_path(GET module FILENAME name)
        file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
    endforeach()
    file(CREATE_LINK ${PROJECT_BINARY_DIR}/pellucid ${package}/bin/pellucid SYMBOLIC)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenes/examples ${package}/share/pellucid/examples SYMBOLIC)
    add_subdirectory(${PROJECT_SOURCE_DIR}/examples/plugin ${PROJECT_BINARY_DIR}/plugin)
    add_dependencies(pellucid_python pellucid half_lambert)
endif()
