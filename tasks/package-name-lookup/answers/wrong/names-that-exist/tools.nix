catalogue: with catalogue; [
  tabula.tools
  pythonTools.row-check
  sealer
  pq-find
  ferry_3
  doorbell
]
