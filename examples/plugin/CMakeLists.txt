cmake_minimum_required(VERSION 3.25)
project(half_lambert LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release)
    find_package(pellucid REQUIRED)
endif()

add_library(half_lambert MODULE half_lambert.cpp)
set_target_properties(half_lambert PROPERTIES PREFIX "")
target_link_libraries(half_lambert PRIVATE pellucid::pellucid)
