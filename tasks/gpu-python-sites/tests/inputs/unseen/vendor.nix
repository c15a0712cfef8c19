# One product's name starts with another's, and two archives have the same name.
{
  scankit = {
    version = "5.0";
    file = "ScanKit_5.0_linux.tar.gz";
    hash = "sha256-CCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCA=";
    portal = "https://p.example";
  };

  scankit-pro = {
    version = "5.0";
    file = "ScanKit_Pro_5.0_linux.tar.gz";
    hash = "sha256-DDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDA=";
    portal = "https://p.example";
  };

  lensfit = {
    version = "5.0";
    file = "sdk-3.1.tar.gz";
    hash = "sha256-EEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEEA=";
    portal = "https://p.example";
  };

  beamcal = {
    version = "5.0";
    file = "sdk-3.1.tar.gz";
    hash = "sha256-FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFA=";
    portal = "https://p.example";
  };
}
