pellucid_layer(pellucid_materials)
target_link_libraries(pellucid_materials PUBLIC pellucid_core PRIVATE Eigen3::Eigen TBB::tbb)
