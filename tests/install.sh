#!/usr/bin/env bash
# Installs the last commit outside the checkout, as a program and as a Python package, and runs each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=$scratch/target CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false
cd "$scratch"

cargo install --quiet --locked --debug --root from-git --git "file://$checkout" gridloom

git clone --quiet "$checkout" clone
(cd clone && cargo package --quiet --no-verify --workspace --exclude xtask --exclude 'gridloom-page*' \
  --exclude gridloom-worker --exclude gridloom-testkit --exclude gridloom-fuzz --exclude gridloom-wasm-tests \
  --exclude gridloom-python)
# The unpacked crates stand in for a registry.
patches=()
for crate in target/package/*.crate; do
  tar -xzf "$crate"
  folder=$(basename "$crate" .crate)
  patches+=(--config "patch.crates-io.${folder%-*}.path='$scratch/$folder'")
done
rm gridloom-[0-9]*/Cargo.lock
cargo install --quiet --debug --root from-crates --path gridloom-[0-9]* "${patches[@]}"

from-git/bin/gridloom simulate --json > git.json
from-crates/bin/gridloom simulate --json | cmp - git.json
echo "Both installations run, and agree."

# The README's Python example runs in two fresh environments: one has a built wheel, and the other the git URL.
export MATURIN_PEP517_ARGS="--profile dev"
awk '/^```/ { is_python = $0 == "```python"; next } is_python' clone/README.md > example.py
python3 -m venv from-wheel
from-wheel/bin/pip wheel --quiet --no-deps --wheel-dir wheels clone/crates/python
from-wheel/bin/pip install --quiet wheels/gridloom-*-abi3-*.whl
python3 -m venv from-git-url
from-git-url/bin/pip install --quiet "git+file://$checkout#subdirectory=crates/python"

from-wheel/bin/python example.py > wheel.txt
from-git-url/bin/python example.py | cmp - wheel.txt
from-wheel/bin/gridloom simulate --json | cmp - git.json
cat wheel.txt
echo "Both Python packages run, and agree."
