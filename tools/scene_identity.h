#pragma once

#include "scenes/scene.h"

// What makes one scene the same as another, wherever its folder is and however its JSON is laid
// out.

namespace pellucid {

/// The scene's JSON, with defaults filled in and each file's name replaced by a digest of its
/// content. "files" has the digests of all that it read, such as a glTF's buffers, and "code" has
/// the revisions of any material types of the user's own.
Node with_contents(const Scene& scene);

/// The same, less what cannot change a sample: their count, the tone curve, candidates, notes and
/// materials that no shape wears. All else counts, known here or not.
Node identity_of(const Scene& scene);

/// The indices of the materials that some shape wears, in rising order.
std::vector<int> worn_materials(const Scene& scene);

/// Says where an identity first differs from one that was `kept`, or nothing if it does not.
///
/// A later release may add keys with defaults. So a key that `kept` lacks is a difference only if
/// it is in `written`, the scene's JSON from before defaults were filled in.
std::string difference(const Node& kept, const Node& identity, const Node& written);

}  // namespace pellucid
