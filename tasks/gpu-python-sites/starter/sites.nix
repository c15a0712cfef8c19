# gpus          models from gpus.nix; may be empty
# cuda          the CUDA release for the site's driver, as MAJOR.MINOR. Means nothing without GPUs
# licences      the products in vendor.nix that the site has bought
# environments  from environments.nix
{
  hill = {
    gpus = [
      "A100"
      "H100"
    ];
    cuda = "12.9";
    licences = [ "scankit" ];
    environments = [ "train" ];
  };

  valley = {
    gpus = [
      "T4"
      "L40S"
    ];
    cuda = "12.6";
    licences = [ "beamcal" ];
    environments = [ "recon" ];
  };

  campus = {
    gpus = [ ];
    licences = [ "scankit" ];
    environments = [ "recon" ];
  };
}
