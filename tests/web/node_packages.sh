# shellcheck shell=bash
# For `run` and `lint` to source: installs the packages of package.json in build/web-node, unless they are there.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export NODE_PATH=$root/build/web-node/node_modules

if ! cmp -s "$root/tests/web/package-lock.json" "$NODE_PATH/installed-lock.json"; then
    echo "installing the npm packages of tests/web/package.json in build/web-node" >&2
    mkdir -p "$root/build/web-node"
    cp "$root"/tests/web/package{,-lock}.json "$root/build/web-node"
    (cd "$root/build/web-node" && npm ci --include=dev --ignore-scripts --no-audit --no-fund) >&2 </dev/null
    cp "$root/tests/web/package-lock.json" "$NODE_PATH/installed-lock.json"
fi
