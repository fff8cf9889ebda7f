# shellcheck shell=bash
# What the checks of other systems and browsers share. They need Debian, and micromamba for conda-forge.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/battleship-ci
mkdir -p "$tools"

debian() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# conda_forge FOLDER ARGUMENT...
conda_forge() {
    [ -e "$tools/$1/ready" ] && return
    rm -rf "${tools:?}/$1"
    micromamba create --yes --quiet --prefix "$tools/$1" --channel conda-forge "${@:2}"
    touch "$tools/$1/ready"
}

# Builds the binary as the tests do, so theirs is reused. `cargo build` would choose other features,
# and start again.
build_battleship() {
    cargo test --workspace --locked --no-run --quiet
}

# Puts Zig and maturin on the path.
use_builders() {
    debian python3-venv
    [ -x "$tools/zig/bin/pip" ] || python3 -m venv "$tools/zig"
    "$tools/zig/bin/pip" install --quiet --disable-pip-version-check cargo-zigbuild==0.24.1 ziglang==0.17.1 maturin==1.17.1
    export PATH=$PATH:$tools/zig/bin CARGO_ZIGBUILD_PYTHON_PATH=$tools/zig/bin/python
}

# Makes cargo able to build for a target. Unless it is installed, its standard library is built from
# source by a second compiler, and the machine's own Rust stays as it is.
use_target() {
    [ -d "$(rustc --print target-libdir --target "$1")" ] && return
    conda_forge rust rust=1.95.0 rust-src=1.95.0
    export PATH=$tools/rust/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=gcc
    # This compiler's files and the usual one's would keep replacing each other.
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/cross
    case $1 in
    *-musl) export RUSTFLAGS="-C link-self-contained=no" ;;
    wasm32-*) CARGO_UNSTABLE_BUILD_STD=std,panic_abort ;;
    esac
}
