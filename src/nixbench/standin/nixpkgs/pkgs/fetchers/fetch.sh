if [ -n "${unsupported:-}" ]; then _lacks "$unsupported"; fi

if [ "$method" = tree ]; then
  repository=${repository%/}
  wanted=${repository%.git}/${rev#refs/tags/}
else
  wanted=$urls
fi

found=
for address in $wanted; do
  place=${address#*://}
  place=${place%%#*}
  if [[ $place =~ ^(.*)/archive/(refs/tags/)?(.*)\.(tar\.gz|zip)$ && $method = archive && ! -e ${NIXBENCH_MIRROR:-}/$place ]]; then
    place=${BASH_REMATCH[1]}/${BASH_REMATCH[3]}
  fi
  if [[ -z $found && -n ${NIXBENCH_MIRROR:-} && -e $NIXBENCH_MIRROR/$place ]]; then found=$NIXBENCH_MIRROR/$place; fi
done
if [ -z "$found" ]; then
  echo "error: cannot download $wanted: there is no network here, and the mirror (NIXBENCH_MIRROR=${NIXBENCH_MIRROR:-}) has no $place" >&2
  exit 1
fi

if [ "$method" = file ]; then
  downloadedFile=$out
  if [ -n "${downloadToTemp:-}" ]; then downloadedFile=$TMPDIR/file; fi
  install -m "$([ -n "${executable:-}" ] && echo 755 || echo 644)" "$found" "$downloadedFile"
elif [ -d "$found" ]; then
  cp -r "$found/." "$out"
else
  mkdir unpacked
  # The unpacker is chosen by `extension`, or else by the end of the first address, query and all.
  first=${wanted%% *}
  download=$TMPDIR/${first##*/}
  if [ -n "${extension:-}" ]; then download=$TMPDIR/download.$extension; fi
  cp "$found" "$download"
  (cd unpacked && unpackFile "$download")
  shopt -s dotglob
  top=(unpacked/*)
  if [ -z "${stripRoot-1}" ]; then
    mv unpacked "$out"
  elif [[ ${#top[@]} -eq 1 && -d ${top[0]} ]]; then
    mv "${top[0]}" "$out"
  elif [[ ${#top[@]} -eq 1 && -f ${top[0]} ]]; then
    mv unpacked "$out"
  else
    echo "error: the archive must contain a single file or folder; pass stripRoot = false to keep a flat list of files" >&2
    exit 1
  fi
fi
if [ -d "$out" ]; then chmod -R u+w "$out"; fi
runHook postFetch
