#include "core/io/obj.h"
#include "tests/fuzz/mesh_checks.h"

void pellucid::testing::read_fuzzed(std::string_view bytes) { insist_on_sound(parse_obj(bytes)); }
