#include "materials/retype.h"

#include "materials/frost.h"
#include "materials/subsurface.h"

namespace pellucid {
namespace {

bool has_parameter(const TypeInfo& type, const std::string& name) {
    return std::ranges::find(type.parameters, name, &ParameterInfo::name) != type.parameters.end();
}

std::optional<TypeInfo> form_named(const std::string& name) {
    for (const TypeInfo& form : medium_forms()) {
        if (form.name == name && has_parameter(form, "type")) {
            return form;
        }
    }
    return std::nullopt;
}

}  // namespace

bool is_medium_type(const std::string& type) { return type == "frost" || form_named(type); }

Node as_model(const Node& material, const std::string& type) {
    Node copy = material.clone();
    const TypeInfo& own = material_catalog().type_of(material);
    if (own.name == "frost") {
        copy.set("", frost_as_shared_keys(material));
    } else if (const std::optional<TypeInfo> form = form_named(own.name)) {
        copy.set("/medium", "{}");
        for (const std::string& key : material.keys()) {
            if (has_parameter(*form, key)) {
                copy.set("/medium/" + key, material[key].dump());
            }
        }
        // Its defaults need not be the other type's.
        for (const ParameterInfo& info : own.parameters) {
            if (!copy.has(info.name) && !info.default_json.empty()) {
                copy.set("/" + info.name, info.default_json);
            }
        }
    }
    for (const std::string& key : copy.keys()) {
        if (!has_parameter(info_of<SharedKeys>(), key)) {
            copy.erase(key);
        }
    }
    copy.set("/type", in_quotes(type));
    return copy;
}

}  // namespace pellucid
