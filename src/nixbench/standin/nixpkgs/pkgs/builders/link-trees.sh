# Links every file under `paths` into $out. The first one at a place wins, unless that is a collision.
_linkTrees() {
  local roots=() wanted=() i root part file link
  local -A rank=()
  concatTo roots paths
  concatTo wanted pathsToLink
  mkdir -p "$out"
  for i in "${!roots[@]}"; do
    root=${roots[i]}
    if [[ $onCollision = fail && -f $root ]]; then
      echo "The store path $root is a file and can't be merged into an environment using pkgs.buildEnv!" >&2
      return 1
    fi
    for part in "${wanted[@]:-/}"; do
      part=${part%/}
      if [ ! -d "$root$part" ]; then continue; fi
      while IFS= read -r -d '' file; do
        if [[ $part/$file == /nix-support/* ]]; then continue; fi
        link=$out${extraPrefix:-}$part/$file
        if [ ! -L "$link" ]; then
          [ -d "${link%/*}" ] || mkdir -p "${link%/*}"
          ln -s "$root$part/$file" "$link"
          rank[$link]=${priorities[i]:-}
        elif [[ $onCollision = fail && ${rank[$link]} = "${priorities[i]}" ]] && ! cmp -s "$link" "$root$part/$file"; then
          echo "pkgs.buildEnv error: two given paths contain a conflicting subpath: $(readlink "$link") and $root$part/$file" >&2
          return 1
        fi
      done < <(find -L "$root$part" ! -type d -printf '%P\0')
    done
  done
}
_linkTrees
