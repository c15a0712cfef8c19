# Short ways to declare an inventory field.
lib: with lib; {
  required = type: description: mkOption { inherit type description; };

  withDefault =
    type: default: description:
    mkOption { inherit type default description; };

  maybe =
    type: description:
    mkOption {
      type = types.nullOr type;
      default = null;
      inherit description;
    };

  many =
    type: description:
    mkOption {
      type = types.listOf type;
      default = [ ];
      inherit description;
    };

  named =
    type: description:
    mkOption {
      type = types.attrsOf type;
      default = { };
      inherit description;
    };

  flag =
    description:
    mkOption {
      type = types.bool;
      default = false;
      inherit description;
    };

  record = options: types.submodule { inherit options; };

  address4 = types.strMatching "[0-9]+(\\.[0-9]+){3}";
  prefix4 = types.strMatching "[0-9]+(\\.[0-9]+){3}(/[0-9]+)?";
  prefix = types.strMatching "[0-9a-f.:]+(/[0-9]+)?";
  mac = types.strMatching "[0-9a-f]{2}(:[0-9a-f]{2}){5}";
  interface = types.strMatching "[a-z][a-z0-9-]{0,14}";
}
