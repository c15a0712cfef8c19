{ stdenvNoCC, sqlite }:
stdenvNoCC.mkDerivation {
  pname = "api-schema";
  version = "4.0";
  dontUnpack = true;
  nativeBuildInputs = [ sqlite ];
  installPhase = ''
    sqlite3 $out 'create table plans (name text primary key, cents integer not null)'
  '';
}
