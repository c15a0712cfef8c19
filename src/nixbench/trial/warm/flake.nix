# Fetching a source once teaches Nix's fetcher cache its hash. The harness writes the lock file beside this one.
{
  inputs.source = {
    url = "source";
    flake = false;
  };
  outputs = { source, ... }: { path = source.outPath; };
}
