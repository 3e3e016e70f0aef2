#pragma once

#include <algorithm>

namespace pellucid {

/// Where a value falls among evenly spaced nodes, for linear interpolation in a table.
struct Bracket {
    int low;
    int high;
    float share;  // Of the higher node.

    /// `position` runs from 0 at the first node to 1 at the last, and is held within that.
    Bracket(float position, int node_count) {
        const float scaled = std::clamp(position, 0.0F, 1.0F) * static_cast<float>(node_count - 1);
        low = static_cast<int>(scaled);
        high = std::min(low + 1, node_count - 1);
        share = scaled - static_cast<float>(low);
    }
};

/// The position of a node, from 0 to 1.
inline float node_position(int node, int node_count) {
    return static_cast<float>(node) / static_cast<float>(std::max(node_count - 1, 1));
}

}  // namespace pellucid
