catalogue: with catalogue; [
  tabula.tools
  pythonTools.row-check
  signet
  parquet-find
  ferry_3
  doorbell
  chime-utils
  sealer
]
