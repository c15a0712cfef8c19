# Reads schedules and commands the way Vixie cron does.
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
  weekdayNames = lib.splitString " " "Sun Mon Tue Wed Thu Fri Sat";
  monthNames = lib.splitString " " "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";
in
{
  # A schedule as a list of OnCalendar= values.
  calendars =
    schedule:
    let
      invalid = throw "backup: '${schedule}' is not a valid crontab schedule";
      fields = lib.filter (s: lib.isString s && s != "") (
        builtins.split "[ \t]+" (nicknames.${lib.trim schedule} or schedule)
      );
      field = n: if lib.length fields == 5 then lib.elemAt fields n else invalid;

      # The numbers that field n stands for. The first of the names is `low`.
      expand =
        n: low: high: names:
        let
          number =
            s:
            if builtins.match "[0-9]+" s != null then
              lib.toIntBase10 s
            else
              low + lib.lists.findFirstIndex (name: lib.toLower name == lib.toLower s) invalid names;
          range =
            from: to: by:
            let
              step = if by == null then 1 else lib.toIntBase10 by;
            in
            if low <= from && from <= to && to <= high && step > 0 then
              lib.genList (i: from + i * step) ((to - from) / step + 1)
            else
              invalid;
          item =
            s:
            let
              star = builtins.match "[*](/([0-9]+))?" s;
              span = builtins.match "([[:alnum:]]+)-([[:alnum:]]+)(/([0-9]+))?" s;
            in
            if star != null then
              range low high (lib.last star)
            else if span != null then
              range (number (lib.elemAt span 0)) (number (lib.elemAt span 1)) (lib.last span)
            else
              range (number s) (number s) null;
        in
        lib.sort lib.lessThan (lib.unique (lib.concatMap item (lib.splitString "," (field n))));

      numbers =
        n: low: high: names:
        let
          values = expand n low high names;
        in
        if values == lib.range low high then
          "*"
        else
          lib.concatMapStringsSep "," (lib.fixedWidthNumber 2) values;

      days = numbers 2 1 31 [ ];
      # Both 0 and 7 are Sunday.
      weekdays = lib.unique (map (n: lib.elemAt weekdayNames (lib.mod n 7)) (expand 4 0 7 weekdayNames));
      onWeekdays = lib.optionalString (lib.length weekdays < 7) "${lib.concatStringsSep "," weekdays} ";
      on = day: "*-${numbers 3 1 12 monthNames}-${day} ${numbers 1 0 23 [ ]}:${numbers 0 0 59 [ ]}:00";
    in
    # If either day field starts with *, even as */2, both have to match.
    # Otherwise one is enough.
    if lib.hasPrefix "*" (field 2) || lib.hasPrefix "*" (field 4) then
      [ (onWeekdays + on days) ]
    else
      [
        (on days)
        (onWeekdays + on "*")
      ];

  # The first unescaped % ends the shell command. The rest is its standard
  # input, in which % is a line break. \% is a plain % in both.
  splitCommand =
    line:
    let
      parts = builtins.match ''(([^\%]|\\.)*)%(.*)'' line;
      input = lib.replaceStrings [ "\\%" "%" ] [ "%" "\n" ] (
        if parts == null then "" else lib.last parts
      );
    in
    {
      command = lib.replaceStrings [ "\\%" ] [ "%" ] (if parts == null then line else lib.head parts);
      stdin = input + lib.optionalString (input != "" && !lib.hasSuffix "\n" input) "\n";
    };
}
