#!/bin/sh
# Install programs from conda-forge into a folder, without root.
# Usage: conda-forge.sh FOLDER PACKAGE...
set -eu

folder=$1
shift
for conda in micromamba mamba conda; do
    if command -v $conda >/dev/null; then
        echo "Installing $* from conda-forge into $folder" >&2
        rm -rf "$folder"
        exec $conda create --yes --quiet --prefix "$PWD/$folder" --override-channels --channel conda-forge "$@"
    fi
done
echo "This needs $* from conda-forge. Install micromamba, mamba or conda, and run make again." >&2
exit 1
