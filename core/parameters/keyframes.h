#pragma once

#include "core/parameters/table.h"

// Any number, or list of numbers, may be written as {"keyframes": [[frame, value], ...]}.

namespace pellucid {

const TypeInfo& keyframe_keys();

/// The frame of every key below a node, in rising order.
std::vector<double> keyed_frames(const Node& node);

/// Replaces all keyframes below a node by their values at one frame.
void settle_keyframes(const Node& node, double frame);

}  // namespace pellucid
