pellucid_layer(pellucid_integrators)
target_link_libraries(pellucid_integrators PUBLIC pellucid_materials PRIVATE hwy::hwy TBB::tbb)
