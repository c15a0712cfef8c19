{
  writeScriptBin,
  python3,
  speedtest-cli,
}:
writeScriptBin "diag" ''
  #!${(python3.withPackages (ps: [ ps.pyserial ])).interpreter}
  import os, sys
  from serial.tools import miniterm
  if sys.argv[1:] == ["uplink"]:
      os.execl("${speedtest-cli}/bin/speedtest-cli", "speedtest-cli", "--simple")
  miniterm.main(default_port="/dev/ttyS1", default_baudrate=9600)
''
