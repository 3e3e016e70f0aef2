#!/usr/bin/env bash
# Installs a wheel, and then the last commit by its git URL, each in a fresh virtual environment
# outside the checkout, and runs the example there. Run by `./run test-wheel`.
set -euo pipefail
wheel=$(realpath "$1")
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# pip clones into TMPDIR, and ccache then knows the files by their paths from there.
export TMPDIR=$scratch CCACHE_BASEDIR=$scratch PELLUCID_CACHE_MB=0
unset PYTHONPATH
set -x

try() {
    mkdir "$scratch/$1"
    cd "$scratch/$1"
    /usr/bin/python3 -m venv venv
    venv/bin/pip install -q "$2"
    cp "$checkout/examples/own_fake.py" .
    (($(wc -l <own_fake.py) <= 20))
    venv/bin/python own_fake.py
    test -s waxy/index.html
    venv/bin/python -c 'import json, sys
errors = {c["name"]: c["error"] for c in json.load(open("waxy/report.json"))["candidates"]}
sys.exit(not errors["fitted"] < 0.9 * errors["waxy"])'

    package=$(echo venv/lib/python*/site-packages/pellucid)
    test -f "$package/py.typed" -a -f "$package/_core.pyi"
    venv/bin/pellucid render "$package/share/pellucid/examples/test_piece.json" --spp 1 -o fish.png
    test -s fish.png
}

try wheel "$wheel"
grep 'pellucid.libs/libembree' <(ldd "$package/bin/pellucid") # It needs none of the system's.
try git "git+file://$checkout@$(git -C "$checkout" rev-parse HEAD)"
