#pragma once

#include "core/parameters/table.h"

namespace pellucid {

/// The types that an object's "type" key can name. Each is a struct with a table, and a
/// `build(node, context...)` that returns the product.
template <class Product, class... Context>
class Catalog {
public:
    /// An object that has been read and checked, and is yet to be built.
    using Recipe = std::function<Product(Context...)>;
    using Reader = std::function<Recipe(const Node&)>;

    /// `what` names the family in messages, such as "light type".
    explicit Catalog(std::string what) : what_(std::move(what)) {}

    Catalog& add_reader(const TypeInfo& info, Reader reader) {
        types_.push_back(info);
        names_.push_back(info.name);
        readers_.push_back(std::move(reader));
        return *this;
    }

    template <class T, class Build>
    Catalog& add(const TypeInfo& info, Build build) {
        return add_reader(info, [build](const Node& node) -> Recipe {
            return [build, node, settings = read_object<T>(node, true)](Context... context) {
                return std::invoke(build, settings, node, context...);
            };
        });
    }

    template <class T>
    Catalog& add() {
        return add<T>(info_of<T>(), &T::build);
    }

    /// By its place among the `types`.
    void remove(std::size_t index) {
        types_.erase(types_.begin() + index);
        names_.erase(names_.begin() + index);
        readers_.erase(readers_.begin() + index);
    }

    [[nodiscard]] Recipe read(const Node& node) const { return readers_[index_of(node)](node); }
    [[nodiscard]] const TypeInfo& type_of(const Node& node) const { return types_[index_of(node)]; }
    [[nodiscard]] const std::vector<TypeInfo>& types() const { return types_; }

private:
    [[nodiscard]] std::size_t index_of(const Node& node) const {
        if (node.is_object() && !node.has("type")) {
            node.fail("\"type\" is missing; give " + form_of_choice(names_));
        }
        return node["type"].choice(names_, what_);
    }

    std::string what_;
    std::vector<TypeInfo> types_;
    std::vector<std::string> names_;
    std::vector<Reader> readers_;
};

}  // namespace pellucid
