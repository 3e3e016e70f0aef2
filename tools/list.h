#pragma once

#include "tools/report.h"

namespace pellucid {

/// The materials, measured media, shapes, lights, cameras and textures that there are.
Report list();

/// Every parameter, as the Markdown of docs/reference.md.
std::string reference_page();

}  // namespace pellucid
