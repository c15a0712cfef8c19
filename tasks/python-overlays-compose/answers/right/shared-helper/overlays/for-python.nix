extension: _: super: {
  pythonPackagesExtensions = [
    (super.lib.composeManyExtensions ((super.pythonPackagesExtensions or [ ]) ++ [ extension ]))
  ];
}
