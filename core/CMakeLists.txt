pellucid_layer(pellucid_core)
target_link_libraries(pellucid_core
    PUBLIC fmt::fmt
    PRIVATE Eigen3::Eigen embree hwy::hwy nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::stb
            TBB::tbb TinyGLTF::TinyGLTF ${OPENSUBDIV})
set_source_files_properties(geometry/bvh.cpp PROPERTIES
    COMPILE_DEFINITIONS PELLUCID_EMBREE_VERSION=${embree_VERSION_MAJOR})
