printf '%s\0' "$#" "$@"
while IFS= read -r -d '' entry; do printf '%s\0' "$entry"; done < /proc/$$/environ
