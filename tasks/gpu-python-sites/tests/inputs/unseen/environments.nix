{
  survey = {
    python = "3.14";
    packages = [ "denoise" "tomokernels" ];
    vendor = [ "scankit" "lensfit" "beamcal" ];
  };
}
