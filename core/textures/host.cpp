#include "core/textures/host.h"

namespace pellucid {

const Texture* published(const Host* host, std::string_view name) {
    if (host == nullptr) {
        return nullptr;
    }
    const auto found = host->messages.find(name);
    return found == host->messages.end() ? nullptr : &found->second;
}

std::optional<Rgb> message_at(const Site& site, std::string_view name, const Footprint& blur) {
    const Texture* message = published(site.host, name);
    if (message == nullptr) {
        return std::nullopt;
    }
    Site source = site.host->undisplaced(site);
    source.host = nullptr;  // A displacement hears no messages, so none can depend on itself.
    return message->at(source, blur);
}

}  // namespace pellucid
