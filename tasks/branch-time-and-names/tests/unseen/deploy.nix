# What a later deploy changes at the dairy.
{
  mdnsDomains = [ "barn.local" "local" "creamery.internal" ];
  timesyncd = "NTP=\nNTP=fd00:4::9\nPollIntervalMinSec=64\n";
}
