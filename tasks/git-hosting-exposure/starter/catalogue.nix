{
  tidegauge.description = "Reads tide gauges over a serial line";
  libharbour.description = "Harbour and berth geometry";
  tidegauge-next = {
    description = "The rewrite, for those who were sent the link";
    visibility = "unlisted";
  };
  libharbour-advisory = {
    description = "Fixes that wait for their disclosure date";
    visibility = "embargoed";
  };
}
