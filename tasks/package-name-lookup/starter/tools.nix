catalogue: with catalogue; [
  libtabula-bin
  python3-rowcheck
  sealer
  pq-find
  ferry-client
  chime-utils
]
