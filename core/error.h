#pragma once

#include <stdexcept>

namespace pellucid {

/// A fault in what the user gave us. The text says where, what, and what would work.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace pellucid
