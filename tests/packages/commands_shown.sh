#!/usr/bin/env bash
# Prints the indented commands of one section of a page. It fails if there are none.
set -euo pipefail
awk -v heading="## $2" '/^```/ {fenced = !fenced} /^## / {inside = $0 == heading}
    inside && !fenced && /^    / {print; found = 1} END {exit !found}' "$1"
