#include "tools/plot/markup.h"

#include <fmt/core.h>

#include "core/parameters/node.h"

namespace pellucid {

std::string escape_markup(std::string_view text) {
    // The trip through JSON mends broken UTF-8. XML forbids that, and most control characters.
    std::string escaped;
    for (const char letter : Node::parse(in_quotes(text), {}).text()) {
        if (std::string_view("<>&\"'").find(letter) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return escaped;
}

}  // namespace pellucid
