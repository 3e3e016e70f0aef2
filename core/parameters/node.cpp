#include "core/parameters/node.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/io/file.h"
#include "core/io/held_files.h"
#include "core/parameters/spelling.h"

namespace pellucid {

using Json = nlohmann::ordered_json;

struct Node::Document {  // NOLINT(bugprone-exception-escape): the library's destructor allocates.
    std::vector<std::filesystem::path> files;  // Its own comes first.
    Json root;
    std::set<double> interpolated{};  // By value, so that they are still known when copied.
};

namespace {

constexpr std::size_t deepest_nesting = 64;

/// The library's message without its "[json.exception...]" prefix.
std::string reason(const Json::exception& error) {
    const std::string text = error.what();
    return text.substr(text.find("] ") + 2);
}

std::string to_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Follows a parser through a document, and refuses what it would let pass.
class Strictness {
public:
    void see(Json::parse_event_t event, const Json& parsed) {
        using Event = Json::parse_event_t;
        if (event == Event::key) {
            open_.back().key = parsed.get<std::string>();
            if (!open_.back().keys.insert(open_.back().key).second) {
                fail(fmt::format("the key {} is given twice; remove one", to_text(parsed)));
            }
        } else if (event == Event::object_start || event == Event::array_start) {
            if (open_.size() > deepest_nesting) {
                fail(fmt::format("values nest deeper than the limit of {}", deepest_nesting));
            }
            open_.emplace_back();
        } else {
            if (event != Event::value) {
                open_.pop_back();
            }
            if (!open_.empty()) {
                ++open_.back().finished;
            }
        }
    }

    /// Places the fault at the value being read.
    [[noreturn]] void fail(std::string_view cause) const {
        Json::json_pointer place;
        for (const Level& level : open_) {
            place /= level.keys.empty() ? std::to_string(level.finished) : level.key;
        }
        throw InputError(
            fmt::format("{}{}{}", place.to_string(), open_.empty() ? "" : ": ", cause));
    }

private:
    struct Level {
        std::set<std::string> keys;
        std::string key;
        std::size_t finished = 0;
    };
    std::vector<Level> open_;
};

Json parse_strictly(std::string_view text) {
    Strictness strictness;
    const auto watch = [&](int /*depth*/, Json::parse_event_t event, const Json& parsed) {
        strictness.see(event, parsed);
        return true;
    };
    try {
        return Json::parse(text, watch, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::parse_error& error) {
        throw InputError(fmt::format("not valid JSON in UTF-8: {}", reason(error)));
    } catch (const Json::exception& error) {
        strictness.fail(reason(error));
    }
}

}  // namespace

Node::Node(std::shared_ptr<Document> document, std::string pointer)
    : document_(std::move(document)), pointer_(std::move(pointer)) {}

Node Node::parse(std::string_view text, const std::filesystem::path& file) {
    Node root(std::make_shared<Document>(Document{{file}, {}}), "");
    root.value() = root.blaming([&] { return parse_strictly(text); });
    return root;
}

Node Node::clone() const { return {std::make_shared<Document>(*document_), pointer_}; }

Json& Node::value() const { return document_->root.at(Json::json_pointer(pointer_)); }

bool Node::is_number() const { return value().is_number(); }
bool Node::is_text() const { return value().is_string(); }
bool Node::is_list() const { return value().is_array(); }
bool Node::is_object() const { return value().is_object(); }

double Node::number() const {
    if (!is_number()) {
        fail_expecting("a number");
    }
    return value().get<double>();
}

bool Node::boolean() const {
    if (!value().is_boolean()) {
        fail_expecting("true or false");
    }
    return value().get<bool>();
}

std::string Node::text() const {
    if (!is_text()) {
        fail_expecting("text in quotes");
    }
    return value().get<std::string>();
}

std::filesystem::path Node::path() const {
    std::string written = text();
    if (find_held(written)) {  // It is no file, and its name says all that it holds.
        return written;
    }
    std::ranges::replace(written, '\\', '/');
    return document_->files.emplace_back(files().front().parent_path() / written);
}

std::vector<Node> Node::items() const {
    if (!is_list()) {
        fail_expecting("a list in square brackets");
    }
    std::vector<Node> items;
    for (std::size_t i = 0; i < value().size(); ++i) {
        items.push_back({document_, fmt::format("{}/{}", pointer_, i)});
    }
    return items;
}

std::vector<std::string> Node::keys() const {
    if (!is_object()) {
        fail_expecting("an object in braces");
    }
    std::vector<std::string> keys;
    for (const auto& member : value().items()) {
        keys.push_back(member.key());
    }
    return keys;
}

std::size_t Node::choice(std::span<const std::string> names, std::string_view what) const {
    const std::string written = text();
    const auto found = std::ranges::find(names, lower_case(written));
    if (found == names.end()) {
        fail(fmt::format("there is no {} {}; {}", what, in_quotes(written),
                         suggest(written, names)));
    }
    return found - names.begin();
}

bool Node::has(std::string_view key) const { return value().contains(key); }

Node Node::operator[](std::string_view key) const {
    if (!is_object()) {
        fail_expecting("an object in braces");
    }
    if (!has(key)) {
        fail(fmt::format("{} is missing; add it", in_quotes(key)));
    }
    return {document_, (Json::json_pointer(pointer_) / std::string(key)).to_string()};
}

void Node::set(const std::string& pointer, const std::string& value) const {
    if (static_cast<std::size_t>(std::ranges::count(pointer, '/')) > deepest_nesting) {
        fail(fmt::format("cannot set a value deeper than the limit of {}", deepest_nesting));
    }
    const bool is_word = !Json::accept(value) && value.find_first_of("[{\"") != 0;
    try {
        // The library would pad a list with nulls up to any index.
        Json* parent = &this->value();
        for (std::size_t end = 0; end != std::string::npos;) {
            const std::size_t start = end;
            end = pointer.find('/', start + 1);
            const Json::json_pointer step(pointer.substr(start, end - start));
            const bool may_be_new = !parent->is_array() || step.to_string() == "/-";
            parent = may_be_new ? &(*parent)[step] : &parent->at(step);
            if (parent->is_null()) {
                *parent = Json::object();
            }
        }
        *parent = is_word ? Json(value) : blaming([&] { return parse_strictly(value); });
    } catch (const Json::exception& error) {
        fail(fmt::format("cannot set {}: {}", pointer, reason(error)));
    }
}

void Node::erase(const std::string& key) const { value().erase(key); }

void Node::note_interpolated(double number) const { document_->interpolated.insert(number); }

bool Node::is_interpolated() const { return document_->interpolated.contains(number()); }

const std::vector<std::filesystem::path>& Node::files() const { return document_->files; }

std::string Node::dump() const { return to_text(value()); }

std::string Node::place() const {
    return files().front().string() + (pointer_.empty() ? "" : ": " + pointer_);
}

void Node::fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", place(), cause));
}

void Node::fail_expecting(std::string_view expected) const {
    const std::string found = dump();
    fail(fmt::format("expected {}, but found {}", expected,
                     found.size() > 60 ? std::string("a long ") + value().type_name() : found));
}

std::string in_quotes(std::string_view text) { return to_text(text); }

}  // namespace pellucid
