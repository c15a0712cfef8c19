[ "$(nix eval --file answer.nix)" = 42 ] || exit 1
