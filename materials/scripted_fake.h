#pragma once

#include "core/parameters/table.h"

namespace pellucid {

/// Samples for a script to shade, one row after another.
struct SampleRows {
    struct Column {
        std::string name;
        int width = 1;
    };
    struct Constant {
        std::string name;
        int width = 1;
        Rgb value;
    };

    /// The inputs that the script asked for, and then its parameters that are textures.
    std::span<const Column> columns;
    std::span<const Constant> constants;  // Its other parameters.
    std::span<const float> numbers;
    std::size_t count = 0;
};

/// A fake whose table is made, and whose shading is done, by another language.
struct FakeScript {
    struct Key {
        std::string name;
        std::string text;
        std::vector<double> value;  // The default: one number, or three for a colour.
        Range range;
        bool fitted = true;
    };

    std::string name;
    std::string summary;
    std::string revision;  // Changes with its code.
    std::vector<std::string> inputs;
    std::vector<Key> keys;
    /// Gives the radiance of each row. Any number of threads may call it at once.
    std::function<std::vector<Rgb>(const SampleRows&)> shade;
};

/// Makes it a material type, by `add_extension`. Throws InputError for a fault in its table.
void add_scripted_fake(FakeScript script);

}  // namespace pellucid
