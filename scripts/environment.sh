# Sourced by the other scripts: enters the project's root and builds .venv/ if it is out of date.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

venv=$PWD/.venv
conda=$(type -P micromamba || type -P mamba || type -P conda || true)

# A stamp is written last, so an interrupted install is started again.
digest() { { echo "$PWD"; cat "$@"; } | cksum; }
is_current() { [[ -f $venv/$1.stamp && $(<"$venv/$1.stamp") == "$(digest "${@:2}")" ]]; }
stamp() { digest "${@:2}" >"$venv/$1.stamp"; }
pip_install() { "$venv/bin/python" -m pip install --quiet --no-deps --root-user-action=ignore "$@" >&2; }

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
        CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
            "$conda" env create --quiet --prefix "$venv" --file envs/conda.yaml >&2
    else
        find_python
        rm -rf "$venv"
        "$python" -m venv "$venv"
    fi
    pip_install --requirement envs/requirements.txt
    pip_install --editable .
}

# Adds the packages of envs/requirements-<name>.txt.
add_packages() {
    if ! is_current "$1" "envs/requirements-$1.txt"; then
        pip_install --requirement "envs/requirements-$1.txt"
        stamp "$1" "envs/requirements-$1.txt"
    fi
}

recipe=(envs/conda.yaml envs/requirements.txt pyproject.toml)
if ! is_current base "${recipe[@]}" || [[ $conda && ! -d $venv/conda-meta ]]; then
    build_environment
    stamp base "${recipe[@]}"
fi
export PATH=$venv/bin:$PATH
if [[ ! -d $venv/conda-meta ]]; then
    echo "Without conda, .venv/ has no graph-tool or Graphviz: that leaves out maps, caves, .gt and GraphML exports, verify and graphs." >&2
fi
