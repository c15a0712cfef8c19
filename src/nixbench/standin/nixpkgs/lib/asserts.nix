lib:
let show = lib.generators.toPretty { }; in
rec {
  assertMsg = holds: message: holds || throw message;
  assertOneOf = name: x: valid: assertMsg (builtins.elem x valid) "${name} must be one of ${show valid}, but is: ${show x}";
  assertEachOneOf = name: xs: valid:
    assertMsg (lib.subtractLists valid xs == [ ]) "each element in ${name} must be one of ${show valid}, but is: ${show xs}";
  checkAssertWarn = assertions: warnings: value:
    let failed = builtins.filter (a: !a.assertion) assertions;
    in if failed == [ ] then lib.showWarnings warnings value
       else throw "\nFailed assertions:\n${lib.concatMapStringsSep "\n" (a: "- ${a.message}") failed}";
}
