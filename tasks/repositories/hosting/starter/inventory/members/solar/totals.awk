# Readings are "time,roof,watt-hours". Gives each day's kWh.
BEGIN { FS = OFS = "," }
{ day[substr($1, 1, 10)] += $3 }
END { for (each in day) print each, day[each] / 1000 }
