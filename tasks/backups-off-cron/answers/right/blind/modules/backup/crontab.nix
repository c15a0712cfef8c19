# The inventory's crontab notation, read as Vixie cron 4.1 (NixOS's cron) reads it.
{ lib }:
let
  nicknames = {
    "@yearly" = "0 0 1 1 *";
    "@annually" = "0 0 1 1 *";
    "@monthly" = "0 0 1 * *";
    "@weekly" = "0 0 * * 0";
    "@daily" = "0 0 * * *";
    "@midnight" = "0 0 * * *";
    "@hourly" = "0 * * * *";
  };
  words = s: lib.filter (word: lib.isString word && word != "") (builtins.split "[ \t]+" s);
  monthNames = words "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";
  dayNames = words "Sun Mon Tue Wed Thu Fri Sat";
in
{
  # A schedule, as a list of OnCalendar= values.
  calendars =
    schedule:
    let
      invalid = throw "backup: '${schedule}' is not a valid schedule";
      fields = words (nicknames.${lib.trim schedule} or schedule);
      field = if lib.length fields == 5 then lib.elemAt fields else invalid;

      # The values that field number `index` selects; `names` count from `low`.
      values =
        index: low: high: names:
        let
          number =
            s:
            if builtins.match "[0-9]+" s != null then
              lib.toIntBase10 s
            else
              low + lib.lists.findFirstIndex (name: lib.toLower name == lib.toLower s) invalid names;
          range =
            first: last: step:
            if low <= first && first <= last && last <= high && step > 0 then
              lib.genList (i: first + i * step) ((last - first) / step + 1)
            else
              invalid;
          item =
            s:
            let
              match = builtins.match "([*]|([[:alnum:]]+)-([[:alnum:]]+))(/([0-9]+))?" s;
              group = lib.elemAt match;
              step = if group 4 == null then 1 else lib.toIntBase10 (group 4);
            in
            if match == null then
              range (number s) (number s) 1
            else if group 0 == "*" then
              range low high step
            else
              range (number (group 1)) (number (group 2)) step;
        in
        lib.concatMap item (lib.splitString "," (field index));

      numbers =
        index: low: high: names:
        let
          selected = lib.sort lib.lessThan (lib.unique (values index low high names));
        in
        if selected == lib.range low high then
          "*"
        else
          lib.concatMapStringsSep "," (lib.fixedWidthNumber 2) selected;

      time = "${numbers 1 0 23 [ ]}:${numbers 0 0 59 [ ]}:00";
      days = numbers 2 1 31 [ ];
      months = numbers 3 1 12 monthNames;
      weekdays = lib.unique (map (day: lib.elemAt dayNames (lib.mod day 7)) (values 4 0 7 dayNames));
      onWeekdays = lib.optionalString (lib.length weekdays < 7) "${lib.concatStringsSep "," weekdays} ";
    in
    # Both day fields must match if one begins with a star (even `*/2`); otherwise either will do.
    if lib.hasPrefix "*" (field 2) || lib.hasPrefix "*" (field 4) then
      [ "${onWeekdays}*-${months}-${days} ${time}" ]
    else
      [
        "*-${months}-${days} ${time}"
        "${onWeekdays}*-${months}-* ${time}"
      ];

  # A command, as the shell's `script` and its `input`. The first unescaped % parts the two,
  # later ones are newlines, and \% is a plain %.
  splitCommand =
    command:
    let
      match = builtins.match ''(([^\\%]|\\.)*)(%(.*)|(\\))?'' command;
      rest = lib.elemAt match 3;
      input = lib.replaceStrings [ "\\%" "%" ] [ "%" "\n" ] (lib.defaultTo "" rest);
      # Cron ends the last line, overlooking trailing backslashes when it decides whether to.
      ended = builtins.match "(.*\n)?\\\\*" input != null;
    in
    {
      script = lib.replaceStrings [ "\\%" ] [ "%" ] (lib.head match) + lib.defaultTo "" (lib.last match);
      input = input + lib.optionalString (!ended) "\n";
    };
}
