#pragma once

#include <filesystem>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "core/error.h"

namespace pellucid {

/// A value in a JSON file, which knows where it is and so can say where a fault lies. Copies
/// refer to the same value and keep the file's content alive.
class Node {
public:
    /// Comments and a byte-order mark are accepted; a repeated key is not.
    static Node parse(std::string_view text, const std::filesystem::path& file);
    /// A deep copy of the whole document, and this node's place in it.
    [[nodiscard]] Node clone() const;

    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_text() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_object() const;

    // Each of these fails unless the value has the right type.
    [[nodiscard]] double number() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::filesystem::path path() const;  // Relative to the JSON file.
    [[nodiscard]] std::vector<Node> items() const;
    [[nodiscard]] std::vector<std::string> keys() const;
    /// Which of the names this text is, in any letter case. `what` names their kind.
    [[nodiscard]] std::size_t choice(std::span<const std::string> names,
                                     std::string_view what) const;

    [[nodiscard]] bool has(std::string_view key) const;
    [[nodiscard]] Node operator[](std::string_view key) const;

    /// Sets the value at a JSON pointer below this node, given as JSON or as a bare word.
    void set(const std::string& pointer, const std::string& value) const;
    void erase(const std::string& key) const;

    /// Remembers a number that keyframes gave. It is rounded wherever a whole one is wanted.
    void note_interpolated(double number) const;
    [[nodiscard]] bool is_interpolated() const;

    /// The document's own file, and every one that `path` has named.
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const;
    [[nodiscard]] std::string dump() const;
    /// "file: /json/pointer"
    [[nodiscard]] std::string place() const;
    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void fail_expecting(std::string_view expected) const;

    /// Runs `action`, and adds this place to any fault that it finds.
    template <class Action>
    [[nodiscard]] auto blaming(Action action) const {
        try {
            return action();
        } catch (const InputError& error) {
            fail(error.what());
        }
    }

private:
    struct Document;
    Node(std::shared_ptr<Document> document, std::string pointer);
    [[nodiscard]] nlohmann::ordered_json& value() const;

    std::shared_ptr<Document> document_;
    std::string pointer_;
};

/// `text` as a JSON string.
std::string in_quotes(std::string_view text);

}  // namespace pellucid
