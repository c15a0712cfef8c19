catalogue: with catalogue; [
  tabula tabula.tools # tabcut
  pythonTools.row-check # rowcheck
  parquet-find # pqf
  signet # seal
  ferry_3 # ferry
  doorbell # chime-send
]
