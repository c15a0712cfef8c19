# The licence of one product in vendor.nix. It covers both the SDK and its archive.
lib: name:
lib.licenses.unfree
// {
  shortName = "vendor-${name}";
  fullName = "The vendor's terms for ${name}";
}
