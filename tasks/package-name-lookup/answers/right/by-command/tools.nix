c:
builtins.attrValues {
  chime-send = c.doorbell;
  ferry = c.ferry_3.out;
  pqf = c."parquet-find";
  rowcheck = c.pythonTools."row-check";
  seal = c.signet;
  tabcut = c.tabula.tools;
}
