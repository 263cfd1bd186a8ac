# Sourced by the other scripts: enters the project's root and builds .venv/ if it is out of date.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

venv=$PWD/.venv
conda=$(type -P micromamba || type -P mamba || type -P conda || true)
export PYTHONNOUSERSITE=1 # or the user's own packages would take the place of the pinned ones

# A stamp is written last, so an interrupted install is started again.
digest() { { echo "$PWD"; cat "$@"; } | cksum; }
is_current() { [[ -f $venv/$1.stamp && $(<"$venv/$1.stamp") == "$(digest "${@:2}")" ]]; }
stamp() { digest "${@:2}" >"$venv/$1.stamp"; }

find_python() {
    for python in python3 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    echo "recnav needs micromamba, mamba, conda or Python 3.11 or later on the path." >&2
    exit 1
}

build_environment() {
    echo "Building the environment in .venv/ ..." >&2
    if [[ $conda ]]; then
        rm -rf "$venv"
        # `env create` differs among the three, and may add the user's own channels.
        sed -n '/^dependencies:/,$ s/^ *- //p' envs/conda.yaml | xargs "$conda" create --yes --quiet \
            --prefix "$venv" --override-channels --channel conda-forge >&2
    else
        find_python
        rm -rf "$venv"
        "$python" -m venv "$venv"
    fi
}

# Usage: install_from FILE [pip's arguments]. Does nothing until the file changes.
install_from() {
    local name=${1##*/}
    is_current "$name" "$1" && return
    echo "Installing from $1 ..." >&2
    "$venv/bin/python" -m pip install --quiet --no-deps --disable-pip-version-check \
        --root-user-action=ignore "${@:2}" >&2
    stamp "$name" "$1"
}

add_packages() { install_from "$1" --requirement "$1"; }

{
    # Two studies may be started at once. macOS and some shared file systems have no flock.
    flock 9 2>/dev/null || true
    if ! is_current base envs/conda.yaml || [[ $conda && ! -d $venv/conda-meta ]]; then
        build_environment
        stamp base envs/conda.yaml
    fi
    add_packages envs/requirements.txt
    install_from pyproject.toml --editable .
} 9<envs/conda.yaml

export PATH=$venv/bin:$PATH
if [[ ! -d $venv/conda-meta ]]; then
    echo "Without conda, .venv/ has no graph-tool or Graphviz: that leaves out maps, caves, .gt and GraphML exports, verify and graphs." >&2
fi
