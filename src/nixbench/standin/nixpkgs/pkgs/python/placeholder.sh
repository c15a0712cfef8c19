site=$out/$sitePackages
mkdir -p "$site/$module" "$site/${pname//-/_}-$version.dist-info"
printf '%s\n' "Metadata-Version: 2.1" "Name: $pname" "Version: $version" >"$site/${pname//-/_}-$version.dist-info/METADATA"
printf '%s\n' "__version__ = '$version'" "def __getattr__(name):" \
  "    raise AttributeError(f'{name}: this is a placeholder; the stand-in nixpkgs lacks the real $pname')" >"$site/$module/__init__.py"
runHook postInstall
