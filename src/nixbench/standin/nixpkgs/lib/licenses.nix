lib:
let
  spdx = {
    agpl3Only = "AGPL-3.0-only"; agpl3Plus = "AGPL-3.0-or-later"; artistic2 = "Artistic-2.0"; asl20 = "Apache-2.0";
    boost = "BSL-1.0"; bsd0 = "0BSD"; bsd2 = "BSD-2-Clause"; bsd3 = "BSD-3-Clause"; bsl11 = "BUSL-1.1";
    cc-by-40 = "CC-BY-4.0"; cc-by-nc-40 = "CC-BY-NC-4.0"; cc-by-sa-40 = "CC-BY-SA-4.0"; cc0 = "CC0-1.0"; curl = "curl";
    elastic20 = "Elastic-2.0"; epl20 = "EPL-2.0"; eupl12 = "EUPL-1.2";
    gpl2 = "GPL-2.0"; gpl2Only = "GPL-2.0-only"; gpl2Plus = "GPL-2.0-or-later";
    gpl3 = "GPL-3.0"; gpl3Only = "GPL-3.0-only"; gpl3Plus = "GPL-3.0-or-later"; isc = "ISC";
    lgpl21Only = "LGPL-2.1-only"; lgpl21Plus = "LGPL-2.1-or-later"; lgpl3Only = "LGPL-3.0-only"; lgpl3Plus = "LGPL-3.0-or-later";
    lgpl2 = "LGPL-2.0"; lgpl2Only = "LGPL-2.0-only"; lgpl2Plus = "LGPL-2.0-or-later"; lgpl21 = "LGPL-2.1"; lgpl3 = "LGPL-3.0";
    bsdOriginal = "BSD-4-Clause"; epl10 = "EPL-1.0"; x11 = "X11"; zpl21 = "ZPL-2.1";
    mit = "MIT"; mit0 = "MIT-0"; mpl20 = "MPL-2.0"; ofl = "OFL-1.1"; openssl = "OpenSSL"; postgresql = "PostgreSQL";
    psfl = "Python-2.0"; sspl = "SSPL-1.0"; unlicense = "Unlicense"; wtfpl = "WTFPL"; zlib = "Zlib";
  };
  unlisted = [ "free" "publicDomain" "unfree" "unfreeRedistributable" "unfreeRedistributableFirmware" "nvidiaCuda" "nvidiaCudaRedist" ];
  sharedButUnfree = [ "bsl11" "sspl" "unfreeRedistributable" "nvidiaCudaRedist" ];
  unfree = sharedButUnfree ++ [ "cc-by-nc-40" "elastic20" "unfree" "nvidiaCuda" ];
in
lib.genAttrs (builtins.attrNames spdx ++ unlisted) (name: rec {
  shortName = if lib.hasPrefix "nvidiaCuda" name then "CUDA EULA" else name;
  fullName = spdx.${name} or shortName;
  free = !builtins.elem name unfree;
  redistributable = free || builtins.elem name sharedButUnfree;
  deprecated = builtins.elem name [ "gpl2" "gpl3" "lgpl2" "lgpl21" "lgpl3" ];
} // lib.optionalAttrs (spdx ? ${name}) { spdxId = spdx.${name}; })
