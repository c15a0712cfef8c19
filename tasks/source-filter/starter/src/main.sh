main() {
  cp -R --no-preserve=mode "$skeleton" "${1:?usage: newsite FOLDER}"
  say "created $1"
}
