pellucid_layer(pellucid_integrators)
# Materials register themselves, so the linker must keep files that nothing refers to.
target_link_libraries(pellucid_integrators
    PUBLIC "$<LINK_LIBRARY:WHOLE_ARCHIVE,pellucid_materials>"
    PRIVATE hwy::hwy TBB::tbb)
