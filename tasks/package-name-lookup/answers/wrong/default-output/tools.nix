catalogue: with catalogue; [
  tabula
  pythonTools.row-check
  signet
  parquet-find
  ferry_3
  doorbell
]
