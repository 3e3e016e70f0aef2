cmake_minimum_required(VERSION 3.25)
project(pellucid VERSION 0.1.0 LANGUAGES C CXX)

option(PELLUCID_TESTS "Build the test suite" ON)
option(PELLUCID_PYTHON "Build the Python package" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE)
    # These let it cache files that use a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
# Without errno, a square root is one instruction. Without traps, a loop marked `omp simd` can choose
# between values with no branch. IEEE arithmetic is otherwise left alone.
add_compile_options(-fno-math-errno -fno-trapping-math -fopenmp-simd)
include(cmake/sanitize.cmake)

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(embree REQUIRED)  # 3 or 4
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(ZLIB REQUIRED)
# Debian's CMake package for OpenSubdiv names static libraries that it does not ship.
find_library(OPENSUBDIV osdCPU REQUIRED)
pkg_check_modules(nlopt REQUIRED IMPORTED_TARGET nlopt)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# Parsing these would be a third of the build.
set(standard_headers <algorithm> <array> <atomic> <cmath> <filesystem> <functional> <memory>
    <optional> <span> <string> <variant> <vector>)

# A layer is the objects of every source file in the current folder, but for the front ends.
function(pellucid_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/tools/(cli|python)/[^/]*$")
    add_library(${name} OBJECT ${sources})
    # Nothing replaces the library's functions, so calls among them can be direct or inlined.
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${name} PRIVATE -fno-semantic-interposition)
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_precompile_headers(${name} PRIVATE ${standard_headers})
endfunction()

add_subdirectory(core)
add_subdirectory(materials)
add_subdirectory(integrators)
add_subdirectory(scenes)
add_subdirectory(tools)

# The command, the Python module and plugins share one library, and so one catalogue of materials.
add_library(pellucid_library SHARED)
add_library(pellucid::pellucid ALIAS pellucid_library)
set_target_properties(pellucid_library PROPERTIES OUTPUT_NAME pellucid)
target_include_directories(pellucid_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(pellucid_library
    PUBLIC fmt::fmt
    PRIVATE pellucid_core pellucid_materials pellucid_integrators pellucid_scenes pellucid_tools)
target_link_options(pellucid_library PRIVATE LINKER:-Bsymbolic-functions)

include(cmake/install.cmake)
if(PELLUCID_PYTHON)
    add_subdirectory(tools/python)
endif()
if(PELLUCID_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
