{
  power.sleep.computer = "never";
  system.tools.darwin-uninstaller.enable = false;
}
