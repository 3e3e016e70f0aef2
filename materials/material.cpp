#include "materials/material.h"

namespace pellucid {

MaterialCatalog& material_catalog() {
    static MaterialCatalog catalog("material type");
    return catalog;
}

}  // namespace pellucid
