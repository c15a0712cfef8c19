# lib.generators.toPlist: a value as an Apple property list.
lib:
{ escape ? false }: value:
let
  text = if escape then lib.escapeXML else lib.id;
  element = margin: tag: body: "${margin}<${tag}>${body}</${tag}>";
  nested = margin: tag: lines: element margin tag "\n${lib.join "\n" lines}\n${margin}";
  show = margin: v:
    let deeper = margin + "\t"; in {
      null = "";
      bool = "${margin}<${lib.boolToString v}/>";
      int = element margin "integer" (toString v);
      float = element margin "real" (toString v);
      string = element margin "string" (text v);
      path = element margin "string" (text (toString v));
      list = nested margin "array" (map (show deeper) v);
      set = nested margin "dict" (lib.mapAttrsToList (key: x: element deeper "key" (text key) + "\n" + show deeper x)
        (lib.filterAttrs (key: x: key != "_module" && x != null) v));
    }.${builtins.typeOf v};
in
''
  <?xml version="1.0" encoding="UTF-8"?>
  <!DOCTYPE plist PUBLIC "-//Apple Computer//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
  <plist version="1.0">
  ${show "" value}
  </plist>''
