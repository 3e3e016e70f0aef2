#!/usr/bin/env bash
# Installs a .deb, uses it from another folder, and removes it. Run by `./run test-deb`.
set -euo pipefail
package=$(realpath "$1")
shown=$PWD/tests/packages/commands_shown.sh
docs=$PWD/docs
as_root=()
((EUID == 0)) || as_root=(sudo)

if dpkg-query -W pellucid >/dev/null 2>&1; then
    echo "pellucid is installed, and this check would remove it; remove it yourself first." >&2
    exit 1
fi
scratch=$(mktemp -d)
trap '"${as_root[@]}" dpkg --purge pellucid; rm -rf "$scratch"' EXIT
"${as_root[@]}" dpkg --install "$package"
cd "$scratch"
export PELLUCID_CACHE_MB=0 PATH=/usr/sbin:/usr/bin:/sbin:/bin
set -x

"$shown" "$docs/install.md" "Try it" | bash -e
test -s demo/index.html
"$shown" "$docs/plugins.md" "In C++" | bash -e
python3 -c 'import json, sys
errors = {c["name"]: c["error"] for c in json.load(open("report/report.json"))["candidates"]}
sys.exit(not 0 < errors["half_lambert"] < 1)'

cmp /usr/share/pellucid/scene.schema.json <(pellucid list --schema)
source /usr/share/bash-completion/completions/pellucid
COMP_WORDS=(pellucid compare scene.json --with wrap,sep) COMP_CWORD=4
_pellucid pellucid
[[ ${COMPREPLY[*]} == wrap,separable ]]
