catalogue: with catalogue; [
  tabula.tools
  rowcheck
  signet
  parquet-find
  ferry
  doorbell
]
