#include "tests/fuzz/fuzzing.h"
#include "tools/checkpoint/checkpoint.h"

void pellucid::testing::read_fuzzed(std::string_view bytes) {
    const Checkpoint checkpoint = Checkpoint::parse(bytes, "a.exr");
    if (checkpoint.record.holds_sums) {
        const Gathering gathering = checkpoint.gathering();
        insist(gathering.samples.width == checkpoint.picture.width &&
                   gathering.samples.height == checkpoint.picture.height,
               "its sums are of its picture's size");
    }
}
