# With PELLUCID_SANITIZE, everything runs under AddressSanitizer and UndefinedBehaviorSanitizer,
# and the first finding ends the program. It needs Clang, whose libFuzzer tests/fuzz/ links to.

option(PELLUCID_SANITIZE "Build with sanitizers, and build the fuzzers" OFF)
if(PELLUCID_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE -O1)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
        -fno-omit-frame-pointer -Wno-pass-failed)  # Checked loops cannot be vectorised.
    add_link_options(-fsanitize=address,undefined)
endif()
