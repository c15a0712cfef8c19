{ pkgs }:
{
  awk = "${pkgs.gawk}/bin/awk";
  totals = ./share/totals.awk;
  scrub = ''
    ${pkgs.gnused}/bin/sed
      -e 's/token=[^ ]*/token=hidden/g'
  '';
  database = pkgs.postgresql;
  upload = false;
  uploader = "${pkgs.rsync}/bin/rsync";
}
