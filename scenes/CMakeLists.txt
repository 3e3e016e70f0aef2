pellucid_layer(pellucid_scenes)
target_link_libraries(pellucid_scenes PUBLIC pellucid_integrators PRIVATE nlohmann_json::nlohmann_json)

# Translating a glTF is not hot, and JSON is slow to optimise.
file(GLOB gltf_sources CONFIGURE_DEPENDS gltf/*.cpp)
set_source_files_properties(${gltf_sources} PROPERTIES COMPILE_OPTIONS -O1)
