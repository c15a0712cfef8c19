{ writeScriptBin, python3 }:
writeScriptBin "diag" ''
  #!${(python3.withPackages (ps: [ ps.pyserial ])).interpreter}
  from serial.tools import miniterm
  miniterm.main(default_port="/dev/ttyS1", default_baudrate=9600)
''
