frame "$(shout "$@")"
