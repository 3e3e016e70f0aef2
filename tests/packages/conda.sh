#!/usr/bin/env bash
# Builds with conda-forge's compiler and libraries, at the major versions of Debian 13, and runs the
# tests that lean on those libraries. Run by `./run test-conda`.
set -euo pipefail
environment=$PWD/build/conda
packages=(gxx_linux-64=14 embree=4 catch2=3 cli11=2 eigen=3.4 fmt=10 libhwy=1.2 nlohmann_json=3
    nlopt=2 openexr=3 tbb-devel xxhash zlib)

command -v micromamba >/dev/null || {
    echo "This check needs micromamba on PATH, to fetch conda-forge's packages." >&2
    exit 1
}
[[ $(cat "$environment/packages" 2>/dev/null) == "${packages[*]}" ]] || {
    rm -rf "$environment" build-conda
    micromamba create -qy -p "$environment" --override-channels -c conda-forge "${packages[@]}"
    echo "${packages[*]}" >"$environment/packages"
}

# TinyGLTF, stb and OpenSubdiv stay Debian's, so its headers are searched last.
cmake -S . -B build-conda -G Ninja --log-level=WARNING \
    -DCMAKE_C_COMPILER="$(echo "$environment"/bin/*-conda-linux-gnu-gcc)" \
    -DCMAKE_CXX_COMPILER="$(echo "$environment"/bin/*-conda-linux-gnu-g++)" \
    -DCMAKE_PREFIX_PATH="$environment;/usr/lib/$(gcc -dumpmachine)" \
    -DCMAKE_LIBRARY_ARCHITECTURE="$(gcc -dumpmachine)" \
    -DCMAKE_CXX_FLAGS="-idirafter /usr/include" -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" \
    -DCMAKE_EXE_LINKER_FLAGS="-Wl,--allow-shlib-undefined"
cmake --build build-conda --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"

grep "$environment/lib/libembree4" <(ldd build-conda/pellucid)
grep '^version: *3\.' <(build-conda/pellucid_tests --libidentify)
build-conda/pellucid_tests "[image],[gltf],[mesh_file],[shapes],[scenes],[commands],[fit],[diffusion],[open],[nesting],[union],[patches],[furnace]"
