{ doorbell, ferry_3, parquet-find, pythonTools, signet, tabula, ... }:
[ doorbell ferry_3 parquet-find pythonTools.row-check signet ]
++ map (output: tabula.${output}) tabula.outputs
