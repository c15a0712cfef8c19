[ "ssh-ed25519 UkVWT0tFRA== lost" ]
