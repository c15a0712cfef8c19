# `file` is the archive's name on the vendor's portal. The sites have added it to their stores under that name.
{
  scankit = {
    version = "4.2";
    file = "ScanKit_4.2_linux.tar.gz";
    hash = "sha256-AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=";
    portal = "https://scankit.example/downloads";
  };

  beamcal = {
    version = "11.0";
    file = "sdk-11.0-x86_64.tar.gz";
    hash = "sha256-BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBA=";
    portal = "https://beamcal.example/customers";
  };
}
