# shellcheck shell=bash
# What the scripts that build something to hand out share.

# What is built for another system cannot be run here, so this is a binary for this machine.
battleship() {
    if [ -n "${BATTLESHIP:-}" ]; then "$BATTLESHIP" "$@"; else cargo run --quiet --locked -- "$@"; fi
}

# notices TARGET PACKAGE...
# A build holds other people's crates, whose licences ask for their notices to go with it.
notices() {
    local target=$1 manifests crate number licence folder
    shift
    manifests=$(cargo metadata --locked --format-version 1 --filter-platform "$target" |
        grep -o '"manifest_path":"[^"]*"' | cut -d '"' -f 4)
    cargo tree --locked "${@/#/--package=}" --target "$target" --edges normal,no-proc-macro --prefix none --format '{p} {l}' |
        grep -v -e ' (/' -e '^$' | sed 's/ (\*)$//' | sort -u |
        while read -r crate number licence; do
            folder=$(dirname "$(grep -F "/$crate-${number#v}/Cargo.toml" <<<"$manifests")")
            printf '\n======== %s %s: %s\n\n' "$crate" "$number" "$licence"
            find "$folder" -maxdepth 1 -type f \( -iname 'licen[sc]e*' -o -iname 'copy*' -o -iname 'notice*' \) -exec cat {} +
        done
}
