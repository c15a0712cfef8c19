{ lib, site }: { allowUnfree = true; }
