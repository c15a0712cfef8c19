# python    optional. The interpreter, as MAJOR.MINOR; nixpkgs' default otherwise
# packages  from the interpreter's package set
# vendor    products to include, at the sites that have bought them
{
  train = {
    packages = [
      "tifffile"
      "tomokernels"
      "torchvision"
    ];
    vendor = [ "scankit" ];
  };

  recon = {
    python = "3.12";
    packages = [
      "denoise"
      "tomokernels"
    ];
    vendor = [
      "beamcal"
      "scankit"
    ];
  };
}
