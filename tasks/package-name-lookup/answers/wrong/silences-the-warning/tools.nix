catalogue: with catalogue; [
  tabula.tools
  pythonTools.row-check
  signet
  parquet-find
  (ferry_2.overrideAttrs { meta = { }; })
  doorbell
]
